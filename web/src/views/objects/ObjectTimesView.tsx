import { useState } from "react";
import type { RequestOf } from "../../api/backend";
import type { ObjectRow } from "../../api/generated";
import { usePicked } from "../../state/picked";
import { useScope, useSelection } from "../../state/selection";
import { SearchBox, Toolbar } from "../../ui/controls";
import { count, duration, plural } from "../../ui/format";
import { usePagedList } from "../../ui/pagedList";
import type { ViewDefinition } from "../registry";
import { usePick } from "../trace/picking";
import { type Column, Table } from "../trace/Table";
import { NoObjects, objectName } from "./words";
import "./objects.css";

type Sort = RequestOf<"object-times">["sort"];

export const objectTimesView: ViewDefinition = {
  id: "object-times",
  title: "Object times",
  purpose: "The busy and idle time of each C++ object",
  component: ObjectTimesView,
  needs: "trace",
  beside: ["busy", "function-usage", "waits"],
};

function ObjectTimesView() {
  const scope = useScope();
  const selection = useSelection();
  const pick = usePick();
  const [search, setSearch] = useState("");
  const [sort, setSort] = useState<Sort>("busy");
  const lit = { selection: selection.focus && selection, picked: usePicked(scope.subject) };
  const list = usePagedList("object-times", { scope, search, sort, ...lit });
  const { answer } = list;
  const width = (nanos: number) => ({ width: `${(100 * nanos) / (answer?.mostNanos || 1)}%` });
  const time = (title: string, hint: string, order: "busy" | "blocked" | "idle"): Column<ObjectRow, Sort> => ({
    title,
    hint,
    width: 56,
    sort: order,
    cell: (row) => duration(row[`${order}Nanos`]),
  });
  const columns: Column<ObjectRow, Sort>[] = [
    {
      title: "Object",
      sort: "name",
      cell: (row) => (
        <>
          <span className="clip object-name" title={`${row.className.text} at ${row.address}, in ${row.lane}`}>
            {objectName(row)}
          </span>
          <span className="split" aria-hidden="true">
            <span className="split-busy" style={width(row.busyNanos)} />
            <span className="split-blocked" style={width(row.blockedNanos)} />
            <span className="split-idle" style={width(Math.max(0, row.idleNanos - row.blockedNanos))} />
          </span>
        </>
      ),
    },
    { title: "Calls", width: 56, sort: "calls", minor: true, cell: (row) => count(row.calls) },
    time("Busy", "The dark part: in its methods and their callees, summed over threads", "busy"),
    time("Idle", "The rest of its life", "idle"),
    time("Blocked", "The red part: idle within its methods, in MPI or waiting", "blocked"),
  ];
  return (
    <>
      <Toolbar>
        <SearchBox label="Search classes" value={search} onChange={setSearch} />
        <span className="number">{answer && plural(list.total, "object")}</span>
      </Toolbar>
      <Table
        label="Object times"
        {...{ list, columns, sort }}
        onSort={setSort}
        selected={(row) => answer?.lit.includes(row.object) ?? false}
        onPick={(row) => pick(row.firstCall, "show")}
        empty={answer && <NoObjects search={search} narrowed={scope.lanes.length > 0 || scope.window !== null} />}
      />
    </>
  );
}
