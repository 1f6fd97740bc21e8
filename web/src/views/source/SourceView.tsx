import { useMemo, useRef, useState } from "react";
import type { OverviewAnswer, SourceAnswer } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useEarlyReveal, useSelect } from "../../dock/viewContext";
import { useProgram } from "../../state/program";
import { linesFocus, useModule, useSelection } from "../../state/selection";
import { Empty, IconButton, Strip, Toolbar } from "../../ui/controls";
import { baseName, plural } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { addNote } from "../notes/actions";
import type { ViewDefinition } from "../registry";
import { BadgeLegend } from "./BadgeLegend";
import { FilePicker } from "./FilePicker";
import { LineMenu } from "./LineMenu";
import { lineMarks } from "./lineFacts";
import type { MenuPlace } from "./lineMenuKeys";
import { MissingLines } from "./MissingLines";
import { type LinesHandle, SourceText } from "./SourceText";
import { useShownFile } from "./useShownFile";
import "./source.css";
import "./badges.css";

const OTHER_FILES = 3;

export const sourceView: ViewDefinition = {
  id: "source",
  title: "Source",
  purpose: "A source file, with the code and loops of each line",
  component: SourceView,
  needs: "source",
  beside: ["overview"],
  keys: [
    ["Enter", "Select the lines at the caret"],
    ["Shift+F10", "All that is known about the line at the caret"],
    ["b f", "Slice backward or forward from the variable at the caret"],
    ["Ctrl+F", "Find in the file"],
    ["o", "Open another file"],
  ],
};

function SourceView() {
  return useModule() === "" ? <SourceOfFolder /> : <SourceOfModule />;
}

function SourceOfFolder() {
  const program = useProgram().answer;
  const { answer } = useQuery("files", program?.facts ? { module: "", search: "", offset: 0, limit: 1 } : null);
  if (program?.stage) return <Empty title="Reading the program">{program.stage}</Empty>;
  if (answer === undefined) return null;
  const [longest] = answer.rows;
  if (longest !== undefined) return <SourceFiles startFile={longest.file} loops={[]} />;
  return <Empty title="No source files were read">The Findings view says why.</Empty>;
}

function SourceOfModule() {
  const { answer } = useQuery("overview", { module: useModule() });
  if (answer === undefined) return null;
  if (answer.startFile !== null) return <SourceFiles startFile={answer.startFile} loops={answer.loops} />;
  return (
    <Empty title="No source lines are recorded">
      {answer.gaps[0]?.remedy ?? "Rebuild with -g to tie the machine code to its source."}
    </Empty>
  );
}

type Loops = OverviewAnswer["loops"];

function SourceFiles({ startFile, loops }: { startFile: string; loops: Loops }) {
  const selection = useSelection();
  const { module, focus } = selection;
  const select = useSelect();
  const { file, decided, resolved, open } = useShownFile(startFile);
  const text = useQuery("source", file === null ? null : { module, file });
  const asksMarks = file !== null && focus !== null && focus.kind !== "slice" && module !== "";
  const marked = useQuery("source-marks", asksMarks ? { selection, file } : null);
  const source = text.answer;
  const hasGutter = source?.compiled && source.text !== null;
  const badges = useQuery("source-badges", (hasGutter && text.asked) || null, "background");
  const [menu, setMenu] = useState<MenuPlace | null>(null);
  const lines = useRef<LinesHandle>(null);
  const [picking, setPicking] = useState(false);

  const markedHere = marked.asked?.file === text.asked?.file ? marked.answer : undefined;
  const marks = useMemo(() => lineMarks(source?.file ?? "", focus, markedHere), [source, focus, markedHere]);

  const ready = decided && !text.pending && !marked.pending;
  const selectedLines = () => {
    const place = resolved.answer?.place;
    if (focus?.kind === "lines" && focus.file === file) return [focus.first, focus.last];
    if (focus?.kind === "slice" && focus.file === file) return [focus.line];
    return place?.file === file ? [place.line] : [...(markedHere?.lines ?? []), ...(markedHere?.callLines ?? [])];
  };
  const [wanted, setWanted] = useState<{ file: string | null; lines: number[] | null } | null>(null);
  if (ready && source !== undefined && wanted?.file !== file) {
    const atStart = wanted === null ? [startLine(loops, source)] : null;
    setWanted({ file, lines: focus === null ? atStart : selectedLines() });
  }
  useEarlyReveal(ready && wanted?.file === file, () => focus !== null && setWanted({ file, lines: selectedLines() }));

  if (source === undefined) return null;
  const selectedFiles = resolved.answer?.files ?? [];
  const others = selectedFiles.filter((other) => other.file !== source.file);
  const Lines = source.text === null ? MissingLines : SourceText;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a shortcut for the button inside, wherever the focus is
    <div
      className="source"
      onKeyDown={(event) => {
        if (event.key !== "o" || event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement) return;
        event.preventDefault();
        setPicking(true);
      }}
    >
      <Toolbar>
        <button
          type="button"
          className="quiet-button source-file"
          title={source.path ?? source.file}
          onClick={() => setPicking(true)}
        >
          <span className="clip">{baseName(source.file)}</span>
          <Icon name="down" />
        </button>
        <span className="grow muted">
          {others.length > 0 && "also selected in"}
          {others.slice(0, OTHER_FILES).map((other) => (
            <button
              key={other.file}
              type="button"
              className="link clip"
              title={`${other.file}: ${plural(other.lines, "line")}`}
              onClick={() => open(other.file)}
            >
              {baseName(other.file)}
            </button>
          ))}
          {others.length > OTHER_FILES && (
            <button type="button" className="link" onClick={() => setPicking(true)}>
              and more
            </button>
          )}
        </span>
        {source.compiled && <IconButton icon="note" label="Add a note to the selection" onClick={addNote} />}
        {source.text !== null && (
          <IconButton icon="search" label="Find in the file" onClick={() => lines.current?.find()} />
        )}
        {source.compiled && <BadgeLegend />}
      </Toolbar>
      {source.status !== "found" && (
        <Strip tone="warning">
          {source.status === "missing"
            ? `${source.file} was not found.`
            : "This file is newer than the binary, so its lines may not match."}{" "}
          {source.remedy}
        </Strip>
      )}
      <Lines
        ref={lines}
        source={source}
        marks={marks}
        wanted={wanted?.file === text.asked?.file ? (wanted?.lines ?? null) : null}
        badges={badges.asked?.file === text.asked?.file ? badges.answer?.lines : undefined}
        onMenu={setMenu}
        onPick={(first, last) => select(linesFocus(source.file, first, last))}
      />
      {menu && <LineMenu source={source} at={menu} onClose={() => setMenu(null)} />}
      {picking && <FilePicker selected={selectedFiles} onChoose={open} onClose={() => setPicking(false)} />}
    </div>
  );
}

/** Past the licence and the includes, to the first notable loop if the file has one. */
const startLine = (loops: Loops, { file, codeLines }: SourceAnswer) =>
  loops.find(({ place }) => place?.file === file)?.place?.line ?? codeLines[0] ?? 1;
