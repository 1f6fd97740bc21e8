import { useState } from "react";
import type { FindingPlace, FindingRow } from "../../api/generated";
import { useReveal, useSelect } from "../../dock/viewContext";
import { useSubject } from "../../state/program";
import { useSelection } from "../../state/selection";
import { Empty, SearchBox, Toolbar } from "../../ui/controls";
import { count } from "../../ui/format";
import { List } from "../../ui/List";
import { Elided, PlaceLabel } from "../../ui/labels";
import { ROW_HEIGHT, reveal } from "../../ui/listModel";
import { usePagedList } from "../../ui/pagedList";
import type { ViewDefinition } from "../registry";
import { type FindingKind, FromBinary, findingKinds } from "./parts";
import "./program.css";

export const findingsView: ViewDefinition = {
  id: "findings",
  title: "Findings",
  purpose: "Globals, public members, unsafe calls, ODR violations, dependency cycles and units that failed",
  component: FindingsView,
  needs: "program",
  beside: ["metrics", "remarks", "overview"],
  keys: [["1 … 8", "Go to the finding's other places"]],
};

const heightOf = ({ related }: FindingRow) => (1 + related.length) * ROW_HEIGHT;

function FindingsView() {
  const select = useSelect();
  const [kind, setKind] = useState<FindingKind | null>(null);
  const [search, setSearch] = useState("");
  const list = usePagedList("findings", { subject: useSubject(), selection: useSelection(), kind, search });
  const { answer, asked } = list;
  useReveal(!list.pending, () => typeof answer?.currentRow === "number" && reveal(list, answer.currentRow, heightOf));
  const go = (at?: FindingPlace) => at && select(at.target.focus, { module: at.target.module });

  return (
    <>
      <Toolbar>
        <select
          className="finding-kinds"
          aria-label="Kind"
          value={kind ?? ""}
          onChange={(event) => {
            setKind((event.target.value as FindingKind) || null);
            list.scrollTo(0);
          }}
        >
          <option value="">All kinds</option>
          {answer?.counts.map((it) => (
            <option key={it.kind} value={it.kind} title={it.meaning}>
              {findingKinds[it.kind].many} ({count(it.count)})
            </option>
          ))}
        </select>
        <SearchBox
          label="Search"
          value={search}
          onChange={(text) => {
            setSearch(text);
            list.scrollTo(0);
          }}
        />
        <FromBinary basis={answer?.basis} />
        <span className="number">{answer && count(list.total)}</span>
      </Toolbar>
      <List
        list={list}
        label="Findings"
        heightOf={heightOf}
        selected={(row) => (row.selected ? "whole" : "none")}
        onPick={(row) => go(row.at)}
        onKey={(event, row) => /^[1-8]$/.test(event.key) && go(row?.related[Number(event.key) - 1])}
        render={(row) => <Finding row={row} onGo={go} />}
        empty={
          asked && (
            <Empty title={asked.search || asked.kind ? "No findings match" : "No findings"}>
              {answer?.basis === "binary" && "A binary shows only unsafe calls and cycles of calls."}
            </Empty>
          )
        }
      />
    </>
  );
}

function Finding({ row, onGo }: { row: FindingRow; onGo(at: FindingPlace): void }) {
  const { one, gravity } = findingKinds[row.kind];
  return (
    <div className="finding">
      <div>
        <span className="badge finding-kind" data-gravity={gravity}>
          {one}
        </span>
        <span className="clip finding-text" title={[row.message, row.at.note].filter(Boolean).join("\n")}>
          {row.message}
        </span>
        {row.function && (
          <span className="finding-function mono">
            <Elided text={row.function.text} />
          </span>
        )}
        <PlaceLabel place={row.at.place} />
      </div>
      {row.related.map((at) => (
        <button key={JSON.stringify(at)} type="button" tabIndex={-1} onClick={() => onGo(at)}>
          <span className="clip finding-text" title={at.note}>
            {at.note}
          </span>
          <PlaceLabel place={at.place} />
        </button>
      ))}
    </div>
  );
}
