import { expect, test } from "vitest";
import { formatGrid, type Pane, parseLayout, prune, toGrid, viewsOf } from "./layout";
import { presets } from "./presets";

const parsed = (text: string) => parseLayout(text) as Pane;
const throughDock = (pane: Pane) => formatGrid(toGrid(pane, 1366, 730));

test.each([...presets.map(({ layout }) => layout), "(60_source,40_(30_loops.*inlining,70_call-graph))"])(
  "%s comes back from the dock unchanged",
  (layout) => expect(throughDock(parsed(layout))).toBe(layout),
);

test.each(["", "source", "(source)", "(0_source)", "(50_a,)", "(50_a", "(50_a))", "(50_a..b)", "(1_<b>)"])(
  "%j is no layout",
  (text) => expect(parseLayout(text)).toBeNull(),
);

test("nesting as deep as a link can hold is refused", () => {
  expect(parseLayout(`${"(1_".repeat(50_000)}source${")".repeat(50_000)}`)).toBeNull();
});

test("unknown and repeated views are dropped, and the rest share the room", () => {
  const pane = prune(parsed("(25_source,50_(50_gone,50_source),25_loops.*gone)"), (view) => view !== "gone");
  expect(viewsOf(pane)).toEqual(["source", "loops"]);
  expect(throughDock(pane as Pane)).toBe("(50_source,50_loops)");
});
