import { useState } from "react";
import type { RequestOf } from "../../api/backend";
import type { Focus, HighlightedAnswer, Selection } from "../../api/generated";
import { useOutsideSelection, useSelect } from "../../dock/viewContext";
import { preview } from "../../state/hover";
import { codeFocus, linesFocus, sameFocus, useSelection } from "../../state/selection";
import { useSyntax } from "../../state/settings";
import { Empty, SearchBox, Segmented, Toolbar } from "../../ui/controls";
import { count, plural } from "../../ui/format";
import { List } from "../../ui/List";
import { NameLabel, PlaceLabel } from "../../ui/labels";
import { useLocalList, useTopOnChange } from "../../ui/listModel";
import { type PagedModel, usePagedList } from "../../ui/pagedList";
import { previewOnHover } from "../disassembly/Instruction";
import { useInstructionHelp } from "../disassembly/InstructionHelp";
import { InstructionText } from "../disassembly/InstructionText";
import type { ViewDefinition } from "../registry";
import { Mix } from "./Mix";
import "./highlighted.css";

export const highlightedView: ViewDefinition = {
  id: "highlighted",
  title: "Highlighted",
  purpose: "The selected instructions, lines and blocks alone, and their mix",
  component: HighlightedView,
  beside: ["inlining", "loops", "sizes", "overview"],
};

type Tab = RequestOf<"highlighted">["tab"];

function HighlightedView() {
  const selection = useOutsideSelection();
  const [tab, setTab] = useState<Tab>("instructions");
  const [search, setSearch] = useState("");
  const syntax = useSyntax();
  const following = (next: Selection) => ({ selection: next, tab, search, syntax });
  const instructions = usePagedList("highlighted", selection.focus && following(selection), { following });
  useTopOnChange([selection, search], instructions);
  const searchFor = (mnemonic: string) => {
    setSearch(mnemonic);
    setTab("instructions");
  };
  return (
    <>
      <Toolbar>
        <Segmented
          label="Show"
          value={tab}
          options={[
            ["instructions", "Instructions"],
            ["lines", "Lines"],
            ["blocks", "Blocks"],
            ["mix", "Mix"],
          ]}
          onChange={setTab}
        />
        <SearchBox label="Search" value={search} onChange={setSearch} />
      </Toolbar>
      {selection.focus === null ? (
        <Empty title="Nothing is selected">
          Select lines, a loop or a function to see its code here, without the rest.
        </Empty>
      ) : (
        <Items {...{ instructions, selection, tab, search, searchFor }} />
      )}
    </>
  );
}

type ItemsProps = {
  instructions: PagedModel<"highlighted">;
  selection: Selection;
  tab: Tab;
  search: string;
  searchFor(mnemonic: string): void;
};

/** A click selects an item, but the list goes on showing the selection that it came from. */
function Items({ instructions, selection, tab, search, searchFor }: ItemsProps) {
  const select = useSelect();
  const { focus } = useSelection();
  const help = useInstructionHelp();
  const { answer } = instructions;
  const lines = useLocalList(answer?.lines ?? []);
  const blocks = useLocalList(answer?.blocks ?? []);

  useTopOnChange([selection, search], lines, blocks);

  if (answer === undefined || instructions.asked?.tab !== tab) return null;
  if (answer.instructions === 0) {
    return (
      <Empty title="The selection has no code">The compiler made none for it, or recorded it under another line.</Empty>
    );
  }
  const picking = <Row,>(focusOf: (row: Row) => Focus) => ({
    focusOf,
    onPick: (row: Row) => select(focusOf(row)),
    selected: (row: Row) => (sameFocus(focus, focusOf(row)) ? ("whole" as const) : ("none" as const)),
    empty: <Empty title={search === "" ? `No ${tab} are recorded for this code` : `No ${tab} match “${search}”`} />,
  });
  return (
    <>
      <div className="highlighted" {...help.handlers}>
        {tab === "instructions" && (
          <List
            list={instructions}
            role="grid"
            label="Selected instructions"
            {...picking((row: HighlightedAnswer["rows"][number]) => codeFocus(row.address))}
            attributes={previewOnHover}
            render={(row) => (
              <span className="highlighted-instruction mono">
                <span className="address">{row.address.replace(/^0x/, "")}</span>
                <InstructionText row={row} />
              </span>
            )}
          />
        )}
        {tab === "lines" && (
          <List
            list={lines}
            label="Selected lines"
            {...picking(({ place }: HighlightedAnswer["lines"][number]) => linesFocus(place.file, place.line))}
            attributes={({ place }) => ({
              onMouseEnter: () => preview({ over: "line", places: [place] }),
              onMouseLeave: () => preview(null),
            })}
            render={(row) => (
              <>
                <span className="grow mono">
                  <span className="clip">{row.text?.trim() ?? <span className="muted">source not found</span>}</span>
                </span>
                <PlaceLabel place={row.place} />
                <InstructionCount n={row.instructions} />
              </>
            )}
          />
        )}
        {tab === "blocks" && (
          <List
            list={blocks}
            label="Selected blocks"
            {...picking((row: HighlightedAnswer["blocks"][number]) => row.focus)}
            render={(row) => (
              <>
                <span className="highlighted-block">{row.label}</span>
                <span className="grow mono muted">
                  <NameLabel name={row.function} />
                </span>
                {row.loop && <span className="badge loop">loop {row.loop}</span>}
                <InstructionCount n={row.instructions} />
              </>
            )}
          />
        )}
        {tab === "mix" && <Mix answer={answer} onMnemonic={searchFor} />}
      </div>
      <footer className="highlighted-summary clip">{summary(answer, tab, search)}</footer>
      {help.card}
    </>
  );
}

function InstructionCount({ n }: { n: number }) {
  return (
    <span className="number highlighted-count" title={plural(n, "instruction")}>
      {count(n)}
    </span>
  );
}

function summary(answer: HighlightedAnswer, tab: Tab, search: string): string {
  const packed = answer.mix.reduce((sum, row) => sum + row.packed, 0);
  const some = (shown: number, total: number, word: string) =>
    shown < total ? `${count(shown)} of ${plural(total, word)}` : plural(total, word);
  const parts = [
    some(search !== "" && tab === "instructions" ? answer.total : Infinity, answer.instructions, "instruction"),
    packed === 0 ? "none packed" : `${count(packed)} packed`,
    some(tab === "lines" ? answer.lines.length : Infinity, answer.totalLines, "line"),
    some(tab === "blocks" ? answer.blocks.length : Infinity, answer.totalBlocks, "block"),
  ];
  if (answer.examined < answer.instructions)
    parts.splice(2, 0, `mix and search cover the first ${count(answer.examined)}`);
  return parts.join(" · ");
}
