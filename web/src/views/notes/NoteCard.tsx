import { create } from "zustand";
import type { NoteRow } from "../../api/generated";
import { edit, useNotes } from "./actions";
import { doubtOf, whereabouts } from "./wording";

/** Long enough for the pointer to get from the mark to the card. */
const LINGER_MS = 200;

const useCard = create<{ card: { notes: NoteRow[]; mark: DOMRect } | null }>(() => ({ card: null }));
let timer = 0;

const hide = () => useCard.setState({ card: null });
const keep = () => clearTimeout(timer);
function leave() {
  timer = window.setTimeout(hide, LINGER_MS);
}
function open(note: NoteRow | undefined) {
  hide();
  if (note) edit(note);
}

/** What a mark does, in React and in the source's editor alike. */
export const markBehaviour = (notes: NoteRow[]) => ({
  label: notes.length === 1 ? "Edit the note" : `Edit the first of ${notes.length} notes`,
  click: () => open(notes[0]),
  leave,
  enter({ currentTarget }: { currentTarget: EventTarget | null }) {
    keep();
    useCard.setState({ card: { notes, mark: (currentTarget as Element).getBoundingClientRect() } });
  },
});

/** The notes of the mark under the pointer. A click edits one. */
export function NoteCard() {
  const card = useCard((state) => state.card);
  const editing = useNotes((state) => state.editor !== null);
  if (card === null || editing) return null;
  const { notes, mark } = card;
  const place = mark.top < innerHeight / 2 ? { top: mark.bottom + 2 } : { bottom: innerHeight - mark.top + 2 };
  const left = `min(${mark.left}px, 100vw - 430px)`;
  return (
    <div className="note-card" role="tooltip" style={{ ...place, left }} onMouseEnter={keep} onMouseLeave={leave}>
      {notes.map((note) => (
        <button key={note.id} type="button" tabIndex={-1} onClick={() => open(note)}>
          <span className="note-text">{note.text}</span>
          <span className="note-where">{[whereabouts(note), doubtOf(note)?.why].filter(Boolean).join(". ")}</span>
        </button>
      ))}
    </div>
  );
}
