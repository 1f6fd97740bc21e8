import { useState } from "react";
import { ask } from "../../api/client";
import type { NoteRow, Selection } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { Segmented } from "../../ui/controls";
import { plural } from "../../ui/format";
import { EditorForm } from "./EditorForm";
import { whereabouts } from "./wording";

/** Gives a register a name, over one of the ranges around an instruction. */
export function RenameEditor({ selection, row }: { selection: Selection; row: number | null }) {
  const { answer, error } = useQuery("rename-choices", { selection, row });
  const [chosen, choose] = useState<{ range?: string; register?: string; name?: string }>({});
  const ranges = answer?.ranges ?? [];
  const range = ranges.find(({ label }) => label === chosen.range) ?? ranges[0];
  const registers = range?.registers ?? [];
  const use = registers.find(({ register }) => register === (chosen.register ?? answer?.register)) ?? registers[0];
  const was = use?.name ?? "";
  const name = chosen.name ?? was;
  const request = range &&
    use && { selection: { ...selection, focus: range.focus }, id: null, register: use.register, was, name };
  return (
    <EditorForm
      title="Rename a register"
      subject={range ? plural(range.instructions, "instruction") : ""}
      existing={null}
      save={request && name.trim() !== "" ? () => ask("save-renaming", request) : null}
    >
      <span>Over</span>
      {range ? (
        <Segmented
          label="Range"
          value={range.label}
          options={ranges.map(({ label }) => [label, label])}
          onChange={(label) => choose({ ...chosen, range: label })}
        />
      ) : (
        <span className="muted">{error}</span>
      )}
      <span>Register</span>
      <select
        aria-label="Register"
        value={use?.register ?? ""}
        onChange={(event) => choose({ ...chosen, register: event.target.value })}
      >
        {registers.map(({ register, uses, name }) => (
          <option key={register} value={register}>
            {register}
            {name !== null && ` “${name}”`}, {plural(uses, "use")}
          </option>
        ))}
        {range && registers.length === 0 && <option value="">None is used in this range</option>}
      </select>
      <NameField name={name} onChange={(typed) => choose({ ...chosen, name: typed })} />
    </EditorForm>
  );
}

/** Changes the name of a renaming. */
export function NameEditor({ selection, renaming }: { selection: Selection; renaming: NoteRow }) {
  const [name, setName] = useState(renaming.text);
  const request = { selection, id: renaming.id, register: renaming.register ?? "", was: renaming.text, name };
  return (
    <EditorForm
      title={`Rename ${renaming.register}`}
      subject={whereabouts(renaming)}
      existing={renaming}
      save={name.trim() === "" ? null : () => ask("save-renaming", request)}
    >
      <NameField name={name} onChange={setName} />
    </EditorForm>
  );
}

function NameField({ name, onChange }: { name: string; onChange(name: string): void }) {
  return (
    <>
      <span>Name</span>
      <input
        type="text"
        className="mono"
        aria-label="Name"
        spellCheck={false}
        value={name}
        onChange={(event) => onChange(event.target.value)}
      />
    </>
  );
}
