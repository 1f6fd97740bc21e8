import { useState } from "react";
import type { Definition } from "../../api/generated";
import { useOutsideSelection, useSelect } from "../../dock/viewContext";
import { useSubject } from "../../state/program";
import { linesFocus, useSelection } from "../../state/selection";
import { Empty, SearchBox, Toolbar } from "../../ui/controls";
import { List } from "../../ui/List";
import { NameLabel } from "../../ui/labels";
import { usePagedList } from "../../ui/pagedList";
import type { ViewDefinition } from "../registry";
import { NoFunction } from "./parts";
import "./slice.css";

export const defUseView: ViewDefinition = {
  id: "def-use",
  title: "Def-use",
  purpose: "Each definition in the selected function, with the uses that it reaches",
  component: DefUseView,
  needs: "program",
  beside: ["slice", "findings", "metrics", "variables"],
  keys: [["1 … 9", "Go to a use"]],
};

const origins: Record<Definition["origin"], string> = {
  entry: "on entry",
  write: "set",
  "possible-write": "may be set",
};

const usedLines = ({ uses }: Definition) => [...new Set(uses.map(({ line }) => line))];

function DefUseView() {
  const { focus } = useSelection();
  const select = useSelect();
  const [search, setSearch] = useState("");
  const list = usePagedList("chains", { subject: useSubject(), selection: useOutsideSelection(), search });
  const shown = list.answer?.function;
  if (shown === undefined) return null;
  if (shown === null) return <NoFunction />;

  const go = (line?: number) => line !== undefined && select(linesFocus(shown.file, line), { module: shown.module });
  const isPicked = (line: number) =>
    focus?.kind === "lines" && focus.file === shown.file && focus.first === line && focus.last === line;
  return (
    <>
      <Toolbar>
        <span className="grow mono">
          <NameLabel name={shown.name} />
        </span>
        <SearchBox label="Variable" value={search} onChange={setSearch} />
      </Toolbar>
      <List
        list={list}
        label="Definitions and their uses"
        selected={(row) => (isPicked(row.line) ? "whole" : usedLines(row).some(isPicked) ? "part" : "none")}
        onPick={({ line }) => go(line)}
        onKey={(event, row) => row && /^[1-9]$/.test(event.key) && go(usedLines(row)[Number(event.key) - 1])}
        render={(row) => (
          <>
            <span className="number slice-number">{row.line}</span>
            <span className="mono clip slice-name chain-variable" title={row.text}>
              {row.variable}
            </span>
            <span className="muted chain-origin">{origins[row.origin]}</span>
            <span className="clip chain-uses">
              <span className="muted">{row.uses.length > 0 ? "used at" : "not used in this function"}</span>
              {usedLines(row).map((line) => (
                <button key={line} type="button" className="link" tabIndex={-1} onClick={() => go(line)}>
                  {line}
                </button>
              ))}
            </span>
          </>
        )}
        empty={<Empty title={search ? "No variable matches" : "This function defines no variable"} />}
      />
    </>
  );
}
