import { useState } from "react";
import { ask } from "../../api/client";
import type { NoteRow, Selection } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { EditorForm } from "./EditorForm";
import { whereabouts } from "./wording";

/** Unsaved text, with the text that it started from. It outlives a dialog closed by Escape or a stray click. */
const drafts = new Map<string, { was: string; text: string }>();

export function NoteEditor({ selection, note }: { selection: Selection; note: NoteRow | null }) {
  const key = note?.id ?? JSON.stringify(selection);
  const [draft, setDraft] = useState(drafts.get(key) ?? { was: note?.text ?? "", text: note?.text ?? "" });
  const selected = useQuery("selection", note === null ? { selection } : null).answer;
  const type = (text: string) => {
    drafts.set(key, { ...draft, text });
    setDraft({ ...draft, text });
  };
  const save = async () => {
    const change = await ask("save-note", { selection, id: note?.id ?? null, ...draft });
    drafts.delete(key);
    return change;
  };
  return (
    <EditorForm
      title={note ? "Edit note" : "New note"}
      subject={note ? whereabouts(note) : (selected?.label ?? "")}
      existing={note}
      save={draft.text.trim() === "" ? null : save}
      onCancel={() => drafts.delete(key)}
    >
      <textarea
        aria-label="Note"
        placeholder="Ctrl+Enter saves"
        rows={6}
        value={draft.text}
        onChange={(event) => type(event.target.value)}
      />
    </EditorForm>
  );
}
