import { useState } from "react";
import type { Selection, VariableRow } from "../../api/generated";
import { useOutsideSelection, useSelect } from "../../dock/viewContext";
import { sameFocus, useSelection } from "../../state/selection";
import { Bar, Empty, IconButton, SearchBox, Toolbar } from "../../ui/controls";
import { classes, count, plural, shortPlace } from "../../ui/format";
import { List } from "../../ui/List";
import { Elided } from "../../ui/labels";
import { useTopOnChange } from "../../ui/listModel";
import { usePagedList } from "../../ui/pagedList";
import type { ViewDefinition } from "../registry";
import "./variables.css";

export const variablesView: ViewDefinition = {
  id: "variables",
  title: "Variables",
  purpose: "Where each variable lives in the selected code",
  component: VariablesView,
  beside: ["highlighted", "renamings", "overview"],
};

function VariablesView() {
  const selection = useOutsideSelection();
  const { focus } = useSelection();
  const select = useSelect();
  const [search, setSearch] = useState("");
  const [located, setLocated] = useState(false);
  const following = (next: Selection) => ({ selection: next, search, located });
  const list = usePagedList("variables", following(selection), { following });
  const { scope, instructions = 0, otherFunctions = 0 } = list.answer ?? {};
  useTopOnChange([selection, search, located], list);

  return (
    <>
      <Toolbar>
        <SearchBox label="Search" value={search} onChange={setSearch} />
        {scope && (
          <span className="variables-scope muted">
            <Elided text={scope.brief} title={scope.text} />
            <span>, {plural(instructions, "instruction")}</span>
            {otherFunctions > 0 && <span> (first of {count(otherFunctions + 1)} functions)</span>}
          </span>
        )}
        <IconButton
          icon="filter"
          label="Only variables that have a place in the selected code"
          pressed={located}
          onClick={() => setLocated(!located)}
        />
      </Toolbar>
      {list.total > 0 && (
        <div className="variables-head">
          <span>Name</span>
          <span className="variable-type">Type</span>
          <span className="variable-function">Function</span>
          <span>Lives in</span>
          <span className="number" title="The share of the selected instructions where the compiler recorded a place">
            Covered
          </span>
        </div>
      )}
      <List
        list={list}
        label="Variables"
        className="variables"
        selected={(row) => (sameFocus(row.focus, focus) ? "whole" : "none")}
        attributes={(row) => ({ className: classes(row.covered === 0 && "nowhere") })}
        onPick={(row) => select(row.focus)}
        focusOf={(row) => row.focus}
        render={(row, _, { answer }) => <Variable row={row} instructions={answer?.instructions ?? 0} />}
        empty={list.asked && <Nothing hasCode={Boolean(scope)} {...list.asked} />}
      />
    </>
  );
}

function Variable({ row, instructions }: { row: VariableRow; instructions: number }) {
  const kind = row.parameter ? "parameter" : "local variable";
  const stays = row.places.map((place) => `${place.text}: ${plural(place.instructions, "instruction")}`);
  if (row.morePlaces > 0) stays.push(`and ${plural(row.morePlaces, "more place")}`);
  if (row.covered < instructions) stays.push(`nowhere: ${plural(instructions - row.covered, "instruction")}`);
  const share = row.covered / instructions || 0;
  return (
    <>
      <span
        className="variable-name mono clip"
        title={`${row.type.text} ${row.name.text}\n${kind} of ${row.function.text}\n${row.declared ? shortPlace(row.declared) : ""}`}
      >
        {row.name.text}
      </span>
      <span className="variable-type mono clip" title={row.type.text}>
        {row.type.text}
      </span>
      <span className="variable-function clip" title={row.function.text}>
        {row.function.brief.split("::").slice(-2).join("::")}
      </span>
      <span className="clip" title={stays.join("\n")}>
        {row.places.map(({ storage, text }, position) => (
          <span key={position}>
            <span className={`residence ${storage}`}>{text}</span>{" "}
          </span>
        ))}
        {row.covered === 0 && (row.optimizedOut ? "optimized out" : "not live here")}
      </span>
      <span className="number variable-covered" title={stays.join("\n")}>
        {row.covered > 0 && (
          <>
            {Math.max(1, Math.floor(100 * share))}%<Bar share={share} />
          </>
        )}
      </span>
    </>
  );
}

function Nothing({ hasCode, search, located }: { hasCode: boolean; search: string; located: boolean }) {
  if (!hasCode) {
    return (
      <Empty title="No code is selected">Select a line, a loop or a function to see where its variables live.</Empty>
    );
  }
  if (search !== "") return <Empty title={`Nothing matches “${search}”`} />;
  if (located) return <Empty title="No variable has a place in the selected code" />;
  return <Empty title="No variables are recorded here">The function has none, or was built without -g.</Empty>;
}
