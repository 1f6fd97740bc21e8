import { useState } from "react";
import type { TransformedAnswer, TransformedFacts } from "../../api/generated";
import { toggleSyncHover } from "../../state/hover";
import { useSettings } from "../../state/settings";
import { IconButton, Toolbar } from "../../ui/controls";
import { count, plural } from "../../ui/format";
import { NameLabel } from "../../ui/labels";
import { matches, Picker } from "../../ui/Picker";

type HeadingProps = { answer: TransformedAnswer; onStep(backward: boolean): void; onShow(row: number): void };

export function Heading({ answer, onStep, onShow }: HeadingProps) {
  const syncHover = useSettings((settings) => settings.syncHover);
  const [search, setSearch] = useState<string | null>(null);
  const { function: shown, holders, holderCount, facts } = answer;
  const others = holderCount - (holders.some(({ index }) => index === shown?.index) ? 1 : 0);
  const nothing = !facts?.selected;
  return (
    <Toolbar>
      <IconButton icon="up" label="Previous block with selected code" disabled={nothing} onClick={() => onStep(true)} />
      <IconButton icon="down" label="Next block with selected code" disabled={nothing} onClick={() => onStep(false)} />
      <span className="grow mono muted">{shown && <NameLabel name={shown.name} focus={shown.focus} />}</span>
      {others > 0 && (
        <button type="button" className="link" title="Other functions hold selected code" onClick={() => setSearch("")}>
          {count(others)} more
        </button>
      )}
      <label className="sync-hover" title="Hovering in source, transformed source or assembly lights the other two">
        <input type="checkbox" checked={syncHover} onChange={toggleSyncHover} /> Sync hover
      </label>
      {search !== null && (
        <Picker
          label="Show a function that holds selected code"
          text={search}
          onText={setSearch}
          choices={holders
            .filter(({ name }) => matches(search, name.text))
            .map(({ name, row }) => ({ content: <NameLabel name={name} />, choose: () => onShow(row) }))}
          footer={holderCount > holders.length && `The first ${holders.length} of ${count(holderCount)}.`}
          onClose={() => setSearch(null)}
        />
      )}
    </Toolbar>
  );
}

/** Whose form this is, and how much of it can be tied to the source. */
export function Footing({ facts }: { facts: TransformedFacts }) {
  const { compiler, form, file, statements, placed, selected } = facts;
  const share = statements === 0 ? 0 : Math.floor((100 * placed) / statements);
  return (
    <footer className="transformed-footing">
      <span title={file}>
        {compiler}’s optimized {form === "gimple" ? "GIMPLE" : "LLVM IR"}
      </span>
      <span
        className="grow clip"
        title="The others were made by the compiler, or lost their line. They never light up."
      >
        {share}% of {plural(statements, "statement")} have a source line
      </span>
      {selected > 0 && <span>{count(selected)} selected</span>}
    </footer>
  );
}
