import { useState } from "react";
import type { CorrelationRow, RankValuesAnswer } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { Empty } from "../../ui/controls";
import { Elided } from "../../ui/labels";
import { useLocalList } from "../../ui/listModel";
import type { ViewDefinition } from "../registry";
import { type Column, Table } from "../trace/Table";
import { Scatter } from "./Scatter";
import { type Picking, usePicking, useSeriesRequest } from "./useRanks";
import { roleTitles, signed } from "./words";
import "./ranks.css";

const PLOTS = 4;

export const correlationsView: ViewDefinition = {
  id: "correlations",
  title: "Correlations",
  purpose: "What goes with a timer from rank to rank, and which of that is the likely cause",
  component: CorrelationsView,
  needs: "ranks",
};

const columns: Column<CorrelationRow, never>[] = [
  {
    title: "Goes with",
    hint: "Properties of the ranks first, then timers and counters",
    cell: (row) => (
      <>
        <Elided text={row.name} />
        {row.role && (
          <span className="ranks-role" data-role={row.role}>
            {roleTitles[row.role]}
          </span>
        )}
      </>
    ),
  },
  { title: "r", hint: "Pearson's correlation, from −1 to +1", width: 42, cell: (row) => signed(row.correlation) },
  {
    title: "Partial",
    hint: "What remains with the cause held fixed; for the cause, with its closest rival",
    width: 42,
    cell: (row) => row.given && <span title={`With ${row.given} held fixed`}>{signed(row.partial)}</span>,
  },
];

function CorrelationsView() {
  const request = useSeriesRequest();
  const chosen = useQuery("rank-values", request).answer;
  const rows = useQuery("rank-correlations", request).answer?.rows;
  const list = useLocalList(rows ?? []);
  const picking = usePicking();
  const [key, setKey] = useState<string>();
  if (chosen === undefined || rows === undefined) return null;
  if (rows.length === 0) {
    return (
      <Empty title={`Nothing correlates with ${chosen.label}`}>
        That takes at least 3 ranks, and two series that differ among them.
      </Empty>
    );
  }
  const first = Math.max(
    0,
    rows.findIndex((row) => row.key === key),
  );
  return (
    <>
      <p className="ranks-finding">
        <Finding label={chosen.label} rows={rows} />
      </p>
      <div className="correlations">
        <div className="correlations-list">
          <Table
            label="Correlations"
            list={list}
            columns={rows.some(({ given }) => given) ? columns : columns.slice(0, -1)}
            selected={(row) => row === rows[first]}
            onPick={(row) => setKey(row.key)}
            empty={null}
          />
        </div>
        <div className="correlations-plots">
          {rows.slice(first, first + PLOTS).map((row) => (
            <Card key={row.key} {...{ row, chosen, picking }} />
          ))}
        </div>
      </div>
    </>
  );
}

export function Finding({ label, rows }: { label: string; rows: CorrelationRow[] }) {
  const leader = rows.find(({ role }) => role === "cause" || role === "possible-cause");
  if (leader === undefined) {
    return (
      <span className="muted">
        No metadata value explains the spread of {label}. Record what each rank has to do, such as its cells, to find a
        cause.
      </span>
    );
  }
  return (
    <>
      <strong>{leader.name}</strong> is {leader.role === "cause" ? "the likely" : "a possible"} cause of the spread of{" "}
      <strong>{label}</strong> (inferred): r = {signed(leader.correlation)}
      {leader.given && `, and ${signed(leader.partial)} with ${leader.given} held fixed`}.
      {leader.role === "possible-cause" && " These ranks can't tell the two apart."}
    </>
  );
}

function Card({ row, chosen, picking }: { row: CorrelationRow; chosen: RankValuesAnswer; picking: Picking }) {
  const across = useQuery("rank-values", { ...useSeriesRequest(), series: row.key }).answer;
  return (
    <figure className="correlations-card">
      {across && <Scatter across={across} up={chosen} picking={picking} />}
      <figcaption>
        <Elided text={row.name} />
        <span className="muted">r = {signed(row.correlation)}</span>
      </figcaption>
    </figure>
  );
}
