import { useState } from "react";
import type { RequestOf } from "../../api/backend";
import type { UsageRow } from "../../api/generated";
import { usePicked } from "../../state/picked";
import { useScope, useSelection } from "../../state/selection";
import { Bar, Empty, SearchBox, Toolbar } from "../../ui/controls";
import { count, duration, plural } from "../../ui/format";
import { NameLabel } from "../../ui/labels";
import { usePagedList } from "../../ui/pagedList";
import type { ViewDefinition } from "../registry";
import { usePickFunction } from "./picking";
import { Swatch } from "./Swatch";
import { type Column, Table } from "./Table";

type Sort = RequestOf<"function-usage">["sort"];

export const usageView: ViewDefinition = {
  id: "function-usage",
  title: "Function usage",
  purpose: "How often each traced function was called, and for how long",
  component: UsageView,
  needs: "trace",
  beside: ["waits", "busy", "messages"],
};

function UsageView() {
  const scope = useScope();
  const selection = useSelection();
  const pick = usePickFunction();
  const [search, setSearch] = useState("");
  const [sort, setSort] = useState<Sort>("own");
  const lit = { selection: selection.focus && selection, picked: usePicked(scope.subject) };
  const list = usePagedList("function-usage", { scope, search, sort, ...lit });
  const columns: Column<UsageRow, Sort>[] = [
    {
      title: "Function",
      sort: "name",
      cell: ({ name, unlistedCalls }) => (
        <>
          <Swatch name={name} />
          <span className="grow mono">
            <NameLabel name={name} />
          </span>
          {unlistedCalls > 0 && (
            <span className="badge throttled" title={`${plural(unlistedCalls, "call")} counted but not listed`}>
              throttled
            </span>
          )}
        </>
      ),
    },
    { title: "Calls", width: 70, sort: "calls", cell: (row) => count(row.calls) },
    {
      title: "A call",
      width: 56,
      sort: "mean",
      minor: true,
      cell: (row) => duration(row.totalNanos / (row.calls || 1)),
    },
    { title: "Total", hint: "With its callees", width: 56, sort: "total", cell: (row) => duration(row.totalNanos) },
    {
      title: "Own",
      hint: "Without its traced callees",
      width: 106,
      sort: "own",
      cell: ({ ownNanos }) => (
        <>
          {duration(ownNanos)}
          <Bar share={ownNanos / (list.answer?.mostOwnNanos ?? 1)} />
        </>
      ),
    },
  ];
  return (
    <>
      <Toolbar>
        <SearchBox label="Search" value={search} onChange={setSearch} />
        <span className="number">{list.answer && plural(list.total, "function")}</span>
      </Toolbar>
      <Table
        label="Function usage"
        {...{ list, columns, sort }}
        onSort={setSort}
        selected={(row) => row.lit}
        onPick={(row) => pick(row.function)}
        empty={
          list.asked && (
            <Empty title={search ? `Nothing matches “${search}”` : "No calls in these lanes and this time"} />
          )
        }
      />
    </>
  );
}
