import { useState } from "react";
import type { ClassRow } from "../../api/generated";
import { useIsOrigin, useReveal, useSelect } from "../../dock/viewContext";
import { isMet } from "../../state/needs";
import { linesFocus, useScope, useSelection } from "../../state/selection";
import { Bar, Empty, SearchBox, Toolbar } from "../../ui/controls";
import { bytes, count, duration, plural } from "../../ui/format";
import { List } from "../../ui/List";
import { Elided, PlaceLabel } from "../../ui/labels";
import { reveal } from "../../ui/listModel";
import { usePagedList } from "../../ui/pagedList";
import type { ViewDefinition } from "../registry";
import { onTreeKey, Twisty, treeAttributes } from "../trees/branches";
import { Members } from "./Members";
import "../trace/trace.css";
import "./classes.css";

export const classesView: ViewDefinition = {
  id: "classes",
  title: "Classes",
  purpose: "The hierarchy of C++ classes and their methods, with their objects and time in a trace",
  component: ClassesView,
  get needs() {
    return isMet("program") && !isMet("code") ? "program" : "code";
  },
  beside: ["object-times", "inlining", "loops", "overview"],
  keys: [["→ ←", "Open, close or go to the base"]],
};

function ClassesView() {
  const selection = useSelection();
  const scope = useScope();
  const select = useSelect();
  const [search, setSearch] = useState("");
  const [system, setSystem] = useState(false);
  const [closed, setClosed] = useState<string[]>([]);
  const [clicked, setClicked] = useState<string | null>(null);
  const picked = useIsOrigin() ? clicked : null;
  const list = usePagedList("class-tree", { selection, scope, search, system, closed, picked });
  const { answer } = list;
  useReveal(!list.pending, () => typeof answer?.currentRow === "number" && reveal(list, answer.currentRow));

  const toggle = ({ key }: ClassRow) =>
    setClosed(closed.includes(key) ? closed.filter((other) => other !== key) : [...closed, key]);
  const pick = ({ key, place }: ClassRow) => {
    setClicked(key);
    select(place && linesFocus(place.file, place.line));
  };
  const mostNanos = answer?.mostNanos ?? null;
  const current = answer?.current ?? null;
  return (
    <>
      <Toolbar>
        <SearchBox
          label="Search classes"
          value={search}
          onChange={(text) => {
            setSearch(text);
            setClosed([]);
            list.scrollTo(0);
          }}
        />
        <span className="number">{answer && plural(answer.classes, "class", "classes")}</span>
        <button
          type="button"
          className="quiet-button"
          aria-pressed={system}
          title="Also the classes of system headers"
          onClick={() => setSystem(!system)}
        >
          System
        </button>
      </Toolbar>
      {mostNanos !== null && (
        <div className="table-head" title="Of the class's objects, with those of derived classes">
          <span className="grow">Class</span>
          <span className="number table-number class-count">Objects</span>
          <span className="number table-number class-count">Calls</span>
          <span className="number table-number class-time">Time</span>
        </div>
      )}
      <List
        list={list}
        role="tree"
        className="class-tree"
        label="Classes"
        selected={(row) => (row.key === current ? "whole" : "none")}
        attributes={(row) => treeAttributes(row, toggle)}
        onPick={pick}
        onKey={(event, row) => onTreeKey(event, row, list, toggle)}
        render={(row) => <ClassNode row={row} mostNanos={mostNanos} onToggle={() => toggle(row)} />}
        empty={
          answer === undefined ? (
            !list.failed && <Empty title="Reading the classes…" />
          ) : list.asked?.search ? (
            <Empty title={`No classes match “${list.asked.search}”`} />
          ) : (
            <Empty title={system ? "No classes" : "No classes of the program's own"}>
              {selection.module !== "" && "They are read from the debug information of C++ code, which -g makes."}
            </Empty>
          )
        }
      />
      {current !== null && (
        <Members key={current} name={current} traced={mostNanos !== null} onPick={() => setClicked(current)} />
      )}
    </>
  );
}

function ClassNode({ row, mostNanos, onToggle }: { row: ClassRow; mostNanos: number | null; onToggle(): void }) {
  const { use, name } = row;
  const nanos = use === null ? 0 : use.busyNanos + use.blockedNanos;
  return (
    <>
      <Twisty row={row} onToggle={onToggle} />
      <span className="grow mono">
        <Elided text={name.text} title={row.bytes > 0 ? `${name.text}\n${bytes(row.bytes)}` : name.text} />
      </span>
      {row.virtual && (
        <span className="badge" title="The base above it is a virtual one">
          virtual
        </span>
      )}
      {row.bases > 1 && (
        <span className="badge" title="It stands under each of them">
          {row.bases} bases
        </span>
      )}
      {mostNanos === null ? (
        <PlaceLabel place={row.place} />
      ) : (
        <>
          <span className="number table-number class-count">{use && count(use.objects)}</span>
          <span className="number table-number class-count">{use && count(use.calls)}</span>
          <span
            className="number table-number class-time"
            title={use ? `${duration(use.busyNanos)} busy, ${duration(use.blockedNanos)} blocked` : undefined}
          >
            {use && duration(nanos)}
            {use && <Bar share={nanos / mostNanos} />}
          </span>
        </>
      )}
    </>
  );
}
