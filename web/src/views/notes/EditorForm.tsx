import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import type { NoteChange, NoteRow } from "../../api/generated";
import { useWorkspace } from "../../state/workspace";
import { Strip } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { baseName } from "../../ui/format";
import { Elided } from "../../ui/labels";
import { closeEditor, remove, written } from "./actions";

type EditorFormProps = {
  title: string;
  subject: string;
  /** What is being edited, which can also be deleted. */
  existing: NoteRow | null;
  /** Null while there is nothing to save. */
  save: (() => Promise<NoteChange>) | null;
  onCancel?(): void;
  children: ReactNode;
};

/** A dialog that writes to the notes file. If the write is refused, it stays open with what was typed. */
export function EditorForm({ title, subject, existing, save, onCancel, children }: EditorFormProps) {
  const file = useWorkspace((state) => state.workspace?.notes.file ?? "");
  const [saving, setSaving] = useState(false);
  const [refusal, setRefusal] = useState<string | null>(null);
  const form = useRef<HTMLFormElement>(null);
  // The dialog takes the focus when it opens, which is after its children's effects.
  useLayoutEffect(() => {
    const field = form.current?.querySelector<HTMLInputElement>("textarea, input[type=text]");
    field?.focus();
    field?.setSelectionRange(field.type === "text" ? 0 : field.value.length, field.value.length);
  }, []);

  const submit = (event: { preventDefault(): void }) => {
    event.preventDefault();
    if (save === null || saving) return;
    setSaving(true);
    save().then(
      (change) => {
        closeEditor();
        written(change);
      },
      (error: Error) => {
        setSaving(false);
        setRefusal(error.message);
      },
    );
  };
  const onKeyDown = (event: KeyboardEvent) =>
    event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit(event);
  const closing = (action?: () => void) => () => {
    action?.();
    closeEditor();
  };

  return (
    <Dialog label={title} onClose={closeEditor}>
      <form ref={form} className="note-form" onSubmit={submit} onKeyDown={onKeyDown}>
        <div className="dialog-title">
          <h2>{title}</h2>
          <Elided text={subject} />
        </div>
        {refusal !== null && <Strip tone="error">Not saved: {refusal}</Strip>}
        <div className="note-fields">{children}</div>
        <div className="note-buttons">
          {existing && (
            <button type="button" className="button" onClick={closing(() => remove(existing))}>
              Delete
            </button>
          )}
          <span className="grow muted" title={file}>
            <span className="clip">Kept in {baseName(file)}</span>
          </span>
          <button type="button" className="button" onClick={closing(onCancel)}>
            Cancel
          </button>
          <button type="submit" className="button primary" disabled={save === null || saving}>
            Save
          </button>
        </div>
      </form>
    </Dialog>
  );
}
