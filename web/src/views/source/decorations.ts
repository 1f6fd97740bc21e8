import { type Extension, RangeSetBuilder, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter, lineNumbers } from "@codemirror/view";
import type { SourceAnswer } from "../../api/generated";
import { classes, count, plural } from "../../ui/format";
import { instructionsByLine, type LineMarks, loopSign, loopsByLine } from "./lineFacts";
import type { Mention } from "./mentions";

type Highlights = { marks: LineMarks; previewed: number | null; sliced: Set<number> | null; start: Mention | null };

export const highlight = StateEffect.define<Partial<Highlights>>();

const highlights = StateField.define<Highlights>({
  create: () => ({ marks: () => "none", previewed: null, sliced: null, start: null }),
  update(value, { effects }) {
    const changes = effects.flatMap((effect) => (effect.is(highlight) ? [effect.value] : []));
    return changes.length === 0 ? value : Object.assign({}, value, ...changes);
  },
});

class Mark extends GutterMarker {
  constructor(private readonly look: { className: string; title?: string; textContent?: string }) {
    super();
  }

  eq(other: Mark) {
    return JSON.stringify(this.look) === JSON.stringify(other.look);
  }

  toDOM() {
    return Object.assign(document.createElement("span"), this.look);
  }
}

/** The gutters, and the look of each line in sight. */
export function decorationsOf(source: SourceAnswer): Extension {
  const instructions = instructionsByLine(source);
  const loops = loopsByLine(source);

  const lines = EditorView.decorations.of(({ state, viewport }) => {
    const { marks, previewed, sliced, start } = state.field(highlights);
    const builder = new RangeSetBuilder<Decoration>();
    const last = state.doc.lineAt(viewport.to).number;
    for (let line = state.doc.lineAt(viewport.from).number; line <= last; line++) {
      const hasCode = !source.compiled || instructions.has(line) || (loops.get(line)?.machineLoops ?? 0) > 0;
      const attributes = {
        class: classes(!(sliced?.has(line) ?? hasCode) && "no-code", line === previewed && "previewed"),
        ...(sliced?.has(line) && { "data-sliced": line === start?.line ? "start" : "line" }),
        "data-line": String(line),
        "data-selected": marks(line),
      };
      const { from } = state.doc.line(line);
      builder.add(from, from, Decoration.line({ attributes }));
    }
    return builder.finish();
  });

  const most = source.instructions.reduce((a, b) => Math.max(a, b), 0);
  const counts = gutter({
    class: "source-counts",
    initialSpacer: () => new Mark({ className: "", textContent: count(most) }),
    lineMarker(view, { from }) {
      const n = instructions.get(view.state.doc.lineAt(from).number);
      if (n === undefined) return null;
      const title = `${plural(n, "instruction")}, with what was inlined here`;
      return new Mark({ className: "", title, textContent: count(n) });
    },
  });
  const signs = gutter({
    class: "source-loops",
    lineMarker(view, { from }) {
      const loop = loops.get(view.state.doc.lineAt(from).number);
      return loop === undefined ? null : new Mark(loopSign(loop));
    },
  });
  return [highlights, lines, lineNumbers(), source.compiled ? [counts, signs] : []];
}
