import { useState } from "react";
import type { RequestOf } from "../../api/backend";
import type { BalanceAnswer, BusyRow } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useScope } from "../../state/selection";
import { Empty, Segmented, Toolbar } from "../../ui/controls";
import { duration } from "../../ui/format";
import { usePagedList } from "../../ui/pagedList";
import type { ViewDefinition } from "../registry";
import { pickLanes } from "./picking";
import { type Column, Table } from "./Table";
import { percentOf } from "./words";

type Request = RequestOf<"busy">;

export const busyView: ViewDefinition = {
  id: "busy",
  title: "Busy and idle",
  purpose: "The busy and idle time of each host, process and thread",
  component: BusyView,
  needs: "trace",
  beside: ["waits", "function-usage", "messages"],
};

function BusyView() {
  const scope = useScope();
  const [by, setBy] = useState<Request["by"]>("process");
  const [sort, setSort] = useState<Request["sort"]>("name");
  const list = usePagedList("busy", { scope, by, sort });
  const { answer } = list;
  const balance = useQuery("balance", { scope }).answer;
  const width = (nanos: number) => ({ width: `${(100 * nanos) / (answer?.mostNanos || 1)}%` });
  const columns: Column<BusyRow, Request["sort"]>[] = [
    {
      title: "Name",
      sort: "name",
      cell: (row) => (
        <>
          <span className="clip busy-name" title={row.label}>
            {row.label}
          </span>
          <span className="split" aria-hidden="true">
            <span className="split-busy" style={width(row.busyNanos)} />
            <span className="split-idle" style={width(row.idleNanos)} />
          </span>
        </>
      ),
    },
    { title: "Busy", hint: "The dark part", width: 56, sort: "busy", cell: (row) => duration(row.busyNanos) },
    {
      title: "Idle",
      hint: "The light part: in MPI, at a barrier, a lock or a join, or without work",
      width: 56,
      sort: "idle",
      cell: (row) => duration(row.idleNanos),
    },
    {
      title: "Busy %",
      width: 56,
      sort: "share",
      cell: (row) => percentOf(row.busyNanos, row.busyNanos + row.idleNanos),
    },
  ];
  return (
    <>
      <Toolbar>
        <Segmented
          label="Group by"
          value={by}
          options={[
            ["host", "Hosts"],
            ["process", "Processes"],
            ["thread", "Threads"],
          ]}
          onChange={setBy}
        />
      </Toolbar>
      <Table
        label="Busy and idle"
        {...{ list, columns, sort }}
        onSort={setSort}
        selected={(row) => row.counted}
        onPick={(row) => pickLanes([row.laneKey])}
        onPickRange={(first, last) => {
          const range = list.rows.slice(list.rows.indexOf(first), list.rows.indexOf(last) + 1);
          pickLanes(range.map(({ laneKey }) => laneKey));
        }}
        empty={answer && <Empty title="No thread ran in this time" />}
      />
      {balance?.busiest && (
        <div className="trace-foot">
          <Balance balance={balance} />
        </div>
      )}
    </>
  );
}

export function Balance({ balance: { busiest, mostBusyNanos, meanBusyNanos } }: { balance: BalanceAnswer }) {
  return (
    <>
      The busiest, <strong>{busiest}</strong>, works {duration(mostBusyNanos)}, which is{" "}
      <strong>{percentOf(mostBusyNanos - meanBusyNanos, meanBusyNanos)}</strong> above the mean.
    </>
  );
}
