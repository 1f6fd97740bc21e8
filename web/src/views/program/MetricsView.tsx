import { useState } from "react";
import type { RequestOf } from "../../api/backend";
import type { MetricsRow, Totals } from "../../api/generated";
import { useReveal, useSelect } from "../../dock/viewContext";
import { useSubject } from "../../state/program";
import { useSelection } from "../../state/selection";
import { Empty, SearchBox, Segmented, Toolbar } from "../../ui/controls";
import { classes, count } from "../../ui/format";
import { innerName } from "../../ui/graph/names";
import { Icon } from "../../ui/Icon";
import { List } from "../../ui/List";
import { Elided, PlaceLabel } from "../../ui/labels";
import { reveal, rowAt } from "../../ui/listModel";
import { usePagedList } from "../../ui/pagedList";
import type { ViewDefinition } from "../registry";
import { FromBinary } from "./parts";
import "../trace/trace.css";
import "./program.css";

type Options = Pick<RequestOf<"metrics">, "by" | "sort" | "reversed" | "search">;
type Column = { sort: Options["sort"]; field: keyof Totals; title: string; meaning: string };

const columns: Column[] = [
  { sort: "functions", field: "functions", title: "Functions", meaning: "How many it defines" },
  { sort: "lines", field: "lines", title: "Lines", meaning: "From its first line to its last" },
  { sort: "complexity", field: "complexity", title: "Complexity", meaning: "Cyclomatic: 1, and 1 for each branch" },
  { sort: "nesting", field: "nesting", title: "Nesting", meaning: "The most branches and loops around a statement" },
  { sort: "operations", field: "operations", title: "Arithmetic", meaning: "Operations, times 10 for each loop" },
  { sort: "fan-in", field: "fanIn", title: "Fan-in", meaning: "The functions outside it that call it" },
  { sort: "fan-out", field: "fanOut", title: "Fan-out", meaning: "The functions outside it that it calls" },
];

const NAME_LENGTH = 36;

const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });
const amount = (n: number) => (n < 0 ? "?" : n < 1e6 ? count(n) : compact.format(n));

export const metricsView: ViewDefinition = {
  id: "metrics",
  title: "Metrics",
  purpose: "Size, complexity, arithmetic and coupling of each function, class, file and folder",
  component: MetricsView,
  needs: "program",
  beside: ["findings", "sizes", "overview"],
};

function MetricsView() {
  const select = useSelect();
  const [options, setOptions] = useState<Options>({ by: "function", sort: "complexity", reversed: false, search: "" });
  const list = usePagedList("metrics", { ...options, subject: useSubject(), selection: useSelection() });
  const { answer, asked } = list;
  const current = answer?.currentRow ?? null;
  useReveal(!list.pending, () => current !== null && reveal(list, current));

  const change = (changed: Partial<Options>) => {
    setOptions({ ...options, ...changed });
    list.scrollTo(0);
  };
  const pick = ({ target, name }: MetricsRow) => {
    if (target) select(target.focus, { module: target.module });
    else change({ by: "file", search: name.text === "." ? "" : `${name.text}/` });
  };
  const heading = (sort: Options["sort"], title: string, className: string, meaning?: string) => (
    <button
      key={sort}
      type="button"
      className={className}
      title={meaning}
      aria-pressed={options.sort === sort}
      onClick={() => change({ sort, reversed: options.sort === sort && !options.reversed })}
    >
      {title}
      {options.sort === sort && <Icon name={(sort === "name") === options.reversed ? "down" : "up"} />}
    </button>
  );
  const shown = columns.filter(({ sort }) => sort !== "functions" || options.by !== "function");

  return (
    <>
      <Toolbar>
        <Segmented
          label="Group by"
          value={options.by}
          options={[
            ["function", "Functions"],
            ["class", "Classes"],
            ["file", "Files"],
            ["folder", "Folders"],
          ]}
          onChange={(by) =>
            change({ by, sort: by === "function" && options.sort === "functions" ? "lines" : options.sort })
          }
        />
        <SearchBox label="Search" value={options.search} onChange={(search) => change({ search })} />
        <FromBinary basis={answer?.basis} />
        <span className="number">{answer && count(list.total)}</span>
      </Toolbar>
      <div className="table-head">
        {heading("name", "Name", "grow")}
        {shown.map(({ sort, title, meaning }) => heading(sort, title, `table-number metric metric-${sort}`, meaning))}
      </div>
      <List
        list={list}
        label="Metrics"
        className="metrics"
        selected={(row) => (current !== null && row === rowAt(list, current) ? "whole" : "none")}
        onPick={pick}
        render={({ name, place, totals }) => (
          <>
            <span className="grow mono">
              <Elided text={innerName(name.text, NAME_LENGTH)} title={name.text} />
            </span>
            <PlaceLabel place={place} />
            {shown.map(({ sort, field }) => (
              <span
                key={sort}
                className={classes(
                  `number table-number metric metric-${sort}`,
                  sort === asked?.sort && "metric-sorted",
                )}
                style={{ backgroundSize: `${(100 * Math.max(totals[field], 0)) / (answer?.most || 1)}% 3px` }}
                title={totals[field] < 0 ? "Unknown" : undefined}
              >
                {amount(totals[field])}
              </span>
            ))}
          </>
        )}
        empty={asked && <Empty title={asked.search ? `Nothing matches “${asked.search}”` : "The program has none"} />}
      />
    </>
  );
}
