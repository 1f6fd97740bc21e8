import { useState } from "react";
import type { RequestOf } from "../../api/backend";
import type { PathTableRow, UsageRow, WaitTableRow } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { sameEvent, usePicked } from "../../state/picked";
import { useScope } from "../../state/selection";
import { Bar, Empty, Segmented, Toolbar } from "../../ui/controls";
import { count, duration } from "../../ui/format";
import { Elided, PlaceLabel } from "../../ui/labels";
import { usePagedList } from "../../ui/pagedList";
import type { ViewDefinition } from "../registry";
import { Balance } from "./BusyView";
import { usePick, usePickFunction } from "./picking";
import { Swatch } from "./Swatch";
import { type Column, Table } from "./Table";
import { mainLane, percentOf, waitTitles } from "./words";

export const waitsView: ViewDefinition = {
  id: "waits",
  title: "Waits",
  purpose: "Who waited for whom and where, the critical path, and imbalance",
  component: WaitsView,
  needs: "trace",
  beside: ["function-usage", "busy", "messages"],
};

type By = RequestOf<"wait-table">["by"];

function WaitsView() {
  const [part, setPart] = useState<By | "path" | "imbalance">("line");
  return (
    <>
      <Toolbar>
        <Segmented
          label="Show"
          value={part}
          options={[
            ["line", "By line"],
            ["lane", "By lane"],
            ["path", "Critical path"],
            ["imbalance", "Imbalance"],
          ]}
          onChange={setPart}
        />
      </Toolbar>
      {part === "path" ? <CriticalPath /> : part === "imbalance" ? <Imbalance /> : <Waits key={part} by={part} />}
    </>
  );
}

const text = (words: string) => (
  <span className="clip" title={words}>
    {words}
  </span>
);

const timeWithBar = (nanos: number, most: number | undefined) => (
  <>
    {duration(nanos)}
    <Bar share={nanos / (most || 1)} />
  </>
);

function Waits({ by }: { by: By }) {
  const scope = useScope();
  const picked = usePicked(scope.subject);
  const pick = usePick();
  const list = usePagedList("wait-table", { scope, by });
  const { answer } = list;
  const columns: Column<WaitTableRow, never>[] = [
    { title: "Kind", share: 1.3, cell: (row) => text(waitTitles[row.kind]) },
    {
      title: "In",
      share: 2.6,
      cell: (row) => (
        <>
          <span className="mono clip" title={row.function.text}>
            {row.function.brief}
          </span>
          <PlaceLabel place={row.place} />
        </>
      ),
    },
    { title: "Who", share: 0.9, cell: (row) => text(row.lane) },
    { title: "For whom", share: 1.3, cell: (row) => text(mainLane(row.cause, row.causeNanos, row.nanos)) },
    { title: "Count", width: 52, minor: true, cell: (row) => count(row.count) },
    { title: "Time", width: 106, cell: (row) => timeWithBar(row.nanos, answer?.mostNanos) },
  ];
  return (
    <>
      <Table
        label="Waits"
        {...{ list, columns }}
        selected={(row) => row.longest !== null && sameEvent(row.longest, picked)}
        onPick={(row) => pick(row.longest, "frame", "line")}
        empty={
          answer && (
            <Empty title="No waits were found">
              They are found in messages, collectives, barriers, locks and joins, within the lanes and the time that
              count.
            </Empty>
          )
        }
      />
      {answer && list.total > 0 && (
        <div className="trace-foot">
          Waiting takes <strong>{duration(answer.waitedNanos)}</strong>, which is{" "}
          <strong>{percentOf(answer.waitedNanos, answer.laneNanos)}</strong> of the lanes' time.
        </div>
      )}
    </>
  );
}

function CriticalPath() {
  const scope = useScope();
  const pick = usePickFunction();
  const list = usePagedList("path-table", { scope });
  const { answer } = list;
  const columns: Column<PathTableRow, never>[] = [
    {
      title: "In",
      share: 2.5,
      cell: ({ name, before, place }) => (
        <>
          {before && <span className="muted">{name ? "code before" : "code after the last call"}</span>}
          {name && (
            <span className="mono clip" title={name.text}>
              {name.brief}
            </span>
          )}
          <PlaceLabel place={place} />
        </>
      ),
    },
    { title: "On", cell: (row) => text(mainLane(row.lane, row.laneNanos, row.nanos)) },
    { title: "Share", width: 48, cell: (row) => percentOf(row.nanos, answer?.nanos ?? 0) },
    { title: "Time", width: 106, cell: (row) => timeWithBar(row.nanos, answer?.nanos) },
  ];
  return (
    <>
      <Table
        label="Critical path"
        {...{ list, columns }}
        onPick={(row) => row.name && pick(row.function, { lanes: [row.laneKey], site: row.site })}
        empty={answer && <Empty title="The critical path doesn't cross these lanes in this time" />}
      />
      {answer && list.total > 0 && (
        <div className="trace-foot">
          The run can't end sooner unless these <strong>{duration(answer.nanos)}</strong> get shorter.
        </div>
      )}
    </>
  );
}

function Imbalance() {
  const scope = useScope();
  const pick = usePickFunction();
  const list = usePagedList("function-usage", { scope, search: "", sort: "imbalance", selection: null, picked: null });
  const balance = useQuery("balance", { scope }).answer;
  const columns: Column<UsageRow, never>[] = [
    {
      title: "Function",
      share: 2,
      cell: ({ name }) => (
        <>
          <Swatch name={name} />
          <Elided text={name.brief} title={name.text} />
        </>
      ),
    },
    { title: "Most on", cell: (row) => text(row.busiest) },
    { title: "Most", hint: "Its own time there", width: 56, cell: (row) => duration(row.mostOwnNanos) },
    { title: "Mean", width: 56, cell: (row) => duration(row.meanOwnNanos) },
    {
      title: "Excess",
      hint: "What spreading it evenly could save",
      width: 56,
      cell: (row) => duration(row.mostOwnNanos - row.meanOwnNanos),
    },
  ];
  return (
    <>
      <Table
        label="Imbalance"
        {...{ list, columns }}
        onPick={(row) => pick(row.function)}
        empty={
          list.answer && (
            <Empty title="No traced function is spread unevenly">
              A program's own functions are traced if it is built with optweave build --instrument.
            </Empty>
          )
        }
      />
      {balance?.busiest && (
        <div className="trace-foot">
          <Balance balance={balance} />
        </div>
      )}
    </>
  );
}
