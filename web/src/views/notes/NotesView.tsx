import { type KeyboardEvent, useCallback, useState } from "react";
import type { NoteRow } from "../../api/generated";
import { useSelect } from "../../dock/viewContext";
import { sameFocus, select as selectAnywhere, useSelection } from "../../state/selection";
import { useWorkspace } from "../../state/workspace";
import { Empty, IconButton, SearchBox, Toolbar } from "../../ui/controls";
import { classes, count } from "../../ui/format";
import { List } from "../../ui/List";
import { Elided } from "../../ui/labels";
import { usePagedList } from "../../ui/pagedList";
import type { ViewDefinition } from "../registry";
import { addNote, attachToSelection, edit, remove, renameRegister } from "./actions";
import { doubtOf, linesOf } from "./wording";

/** As in notes.css. */
const LINE_HEIGHT = 17;
const HEAD_HEIGHT = 31;
const MOST_LINES = 4;
/** A little more than the average, since words wrap whole. */
const CHARACTER_WIDTH = 6.8;

const keys: ViewDefinition["keys"] = [
  ["e", "Edit"],
  ["Delete", "Delete"],
  ["s", "Attach to the selection"],
];

export const notesView: ViewDefinition = {
  id: "notes",
  title: "Notes",
  purpose: "What you and your colleagues wrote about this code",
  component: () => <Entries renamings={false} />,
  beside: ["renamings", "highlighted", "overview"],
  keys,
};

export const renamingsView: ViewDefinition = {
  id: "renamings",
  title: "Renamings",
  purpose: "The names that you gave to registers",
  component: () => <Entries renamings />,
  beside: ["notes", "variables", "highlighted", "overview"],
  keys,
};

const textLines = ({ text }: NoteRow, width: number) =>
  Math.min(
    MOST_LINES,
    text.split("\n").reduce((sum, line) => sum + Math.max(1, Math.ceil((line.length * CHARACTER_WIDTH) / width)), 0),
  );

/** What is not in this build is shown with the text of the line that it was on. */
const lostSource = ({ focus, source }: NoteRow) => (focus === null && source) || null;

const heightOf = (note: NoteRow, width: number) =>
  HEAD_HEIGHT + LINE_HEIGHT * (textLines(note, width) + (lostSource(note) ? 1 : 0));

function Entries({ renamings }: { renamings: boolean }) {
  const { module, focus } = useSelection();
  const select = useSelect();
  const workspace = useWorkspace((state) => state.workspace);
  const [search, setSearch] = useState("");
  const list = usePagedList("note-list", { module, renamings, search });
  const detached = list.answer?.detached ?? 0;
  const [width, setWidth] = useState(400);
  const measure = useCallback((ruler: HTMLDivElement) => {
    const observer = new ResizeObserver(() => setWidth(Math.max(100, ruler.clientWidth - 24)));
    observer.observe(ruler);
    return () => observer.disconnect();
  }, []);

  const pick = (note: NoteRow) => {
    if (note.focus !== null) select(note.focus);
    else if (note.binary !== module && workspace?.modules.some(({ id }) => id === note.binary))
      selectAnywhere({ module: note.binary, focus: null });
  };
  const onKey = (event: KeyboardEvent, note: NoteRow | undefined) => {
    const action = { e: edit, Delete: remove, s: attachToSelection }[event.key];
    if (note === undefined || action === undefined || event.ctrlKey) return;
    event.preventDefault();
    action(note);
  };
  const empty = workspace?.notes.problem ? (
    <Empty title="The notes file can't be read">{workspace.notes.problem}</Empty>
  ) : list.asked?.search ? (
    <Empty title={`Nothing matches “${list.asked.search}”`} />
  ) : renamings ? (
    <Empty title="No register is renamed">
      Select an instruction, a range or a loop, and press <kbd>r</kbd> to give one of its registers a name.
    </Empty>
  ) : (
    <Empty title="No notes yet">
      Select lines, a loop, a function or instructions, and press <kbd>a</kbd>. Notes are saved in{" "}
      {workspace?.notes.file}, which you can commit.
    </Empty>
  );

  return (
    <>
      <Toolbar>
        <button type="button" className="button" onClick={() => (renamings ? renameRegister() : addNote())}>
          {renamings ? "Rename a register" : "Add a note"}
        </button>
        <SearchBox
          label="Search"
          value={search}
          onChange={(typed) => {
            setSearch(typed);
            list.scrollTo(0);
          }}
        />
        {detached > 0 && <span className="badge doubt">{count(detached)} detached</span>}
        <span className="number">{list.answer && count(list.total)}</span>
      </Toolbar>
      <div ref={measure} />
      <List
        list={list}
        label={renamings ? "Renamings" : "Notes"}
        className="notes"
        heightOf={(note) => heightOf(note, width)}
        selected={(note) => (note.focus !== null && sameFocus(note.focus, focus) ? "whole" : "none")}
        attributes={(note) => ({ onDoubleClick: ({ target }) => (target as Element).closest("button") ?? edit(note) })}
        onPick={pick}
        onKey={onKey}
        render={(note) => (
          <Entry
            note={note}
            lines={textLines(note, width)}
            canAttach={focus !== null && !sameFocus(note.focus, focus)}
          />
        )}
        empty={list.answer && empty}
      />
    </>
  );
}

function Entry({ note, lines, canAttach }: { note: NoteRow; lines: number; canAttach: boolean }) {
  const doubt = doubtOf(note);
  const source = lostSource(note);
  return (
    <>
      <div className={classes("note-head", note.focus === null && "lost")}>
        <span className="grow note-where" title={note.source ?? undefined}>
          <span className="note-lines">{linesOf(note)}</span>
          <Elided text={note.subject} />
          {doubt && (
            <span className={classes("badge", note.status !== "other-binary" && "doubt")} title={doubt.why}>
              {doubt.badge}
            </span>
          )}
        </span>
        <span className="note-actions">
          <IconButton
            icon="attach"
            label="Attach to the selection"
            disabled={!canAttach}
            onClick={() => attachToSelection(note)}
          />
          <IconButton icon="edit" label="Edit" onClick={() => edit(note)} />
          <IconButton icon="delete" label="Delete" onClick={() => remove(note)} />
        </span>
      </div>
      {source && <div className="note-source mono clip">{source}</div>}
      {note.register === null ? (
        <div className="note-text" style={{ WebkitLineClamp: lines }} title={note.text}>
          {note.text}
        </div>
      ) : (
        <div className="holder renamed mono clip">
          {note.register} <span className="variable">{note.text}</span>
        </div>
      )}
    </>
  );
}
