import { useMemo } from "react";
import type { NoteRow } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useModule } from "../../state/selection";
import { markBehaviour } from "./NoteCard";

/** By line, or by the row of an instruction. */
export type NoteMarks = Map<number, NoteRow[]>;

/** The notes of a source file or, with `file` null, of the instructions from `offset` on. */
export function useNoteMarks(file: string | null, offset = 0, limit = 0): NoteMarks {
  const module = useModule();
  const count = { module, renamings: false, search: "", offset: 0, limit: 0 };
  const { answer: notes } = useQuery("note-list", module === "" ? null : count);
  const { answer, asked } = useQuery("note-marks", notes?.total ? { module, file, offset, limit } : null);
  const marks = asked?.file === file ? answer?.marks : undefined;
  return useMemo(() => {
    const byPlace: NoteMarks = new Map();
    for (const { at, note } of marks ?? []) byPlace.set(at, [...(byPlace.get(at) ?? []), note]);
    return byPlace;
  }, [marks]);
}

export function NoteMark({ notes }: { notes: NoteRow[] | undefined }) {
  if (notes === undefined) return null;
  const { label, click, enter, leave } = markBehaviour(notes);
  return (
    <button
      type="button"
      className="note-mark"
      tabIndex={-1}
      aria-label={label}
      onClick={click}
      onMouseEnter={enter}
      onMouseLeave={leave}
    />
  );
}
