import { useState } from "react";
import type { FileCount } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useModule } from "../../state/selection";
import { baseName, count, plural } from "../../ui/format";
import { Elided } from "../../ui/labels";
import { matches, Picker } from "../../ui/Picker";

const SHOWN = 100;

type FilePickerProps = { selected: FileCount[]; onChoose(file: string): void; onClose(): void };

/** The files with selected lines, and then the others by the code that they produce. */
export function FilePicker({ selected, onChoose, onClose }: FilePickerProps) {
  const [search, setSearch] = useState("");
  const module = useModule();
  const { answer, pending } = useQuery("files", { module, search, offset: 0, limit: SHOWN });
  const choice = (file: string, detail: string, badge: string | false) => ({
    choose: () => onChoose(file),
    content: (
      <>
        <span className="mono">{baseName(file)}</span>
        <span className="grow muted">
          <Elided text={file.slice(0, -baseName(file).length)} title={file} />
        </span>
        {badge && <span className="badge">{badge}</span>}
        <span className="number">{detail}</span>
      </>
    ),
  });
  const first = selected.filter(({ file }) => matches(search, file));
  const rest = (answer?.rows ?? []).filter(({ file }) => !first.some((other) => other.file === file));
  const choices = [
    ...first.map(({ file, lines }) => choice(file, plural(lines, "line"), "selected")),
    ...rest.map(({ file, size, found }) =>
      choice(file, plural(size, module === "" ? "line" : "instruction"), !found && "not found"),
    ),
  ];
  const beyond = (answer?.total ?? 0) - SHOWN;
  const footer =
    answer && choices.length === 0
      ? "No file matches."
      : beyond > 0 && `${count(beyond)} more. Type to narrow the list.`;
  return (
    <Picker label="Open a source file" text={search} onText={setSearch} {...{ choices, pending, footer, onClose }} />
  );
}
