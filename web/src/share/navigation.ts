import { create } from "zustand";
import type { Focus, LoopSheet, SharedReportLink } from "../api/generated";
import { linesFocus, select, useSelectionStore } from "../state/selection";
import { report } from "./data";
import { Links } from "./links";

/** A page by its name, or a function's by its index. */
export type Page = "overview" | "advice" | "contents" | number;

type Shown = {
  page: Page;
  /** The loop that was picked, which stays while its own code and proofs are. */
  loop: LoopSheet | null;
  inclusive: boolean;
};

export const useShown = create<Shown>(() => ({ page: "overview", loop: null, inclusive: false }));

export const functions = report.functions.map((code) => new Links(code, report.files));

const fragmentOf = (page: Page) => (typeof page === "number" ? `#function-${page + 1}` : `#${page}`);

/** Selects in the source or the assembly, after which the loop follows the selection. */
export function pick(focus: Focus | null, origin: string) {
  useShown.setState({ loop: null });
  select({ focus }, origin);
}

export function pickLoop(links: Links, loop: LoopSheet, parts = loop.parts) {
  useShown.setState({ loop });
  select({
    focus: links.focusOfLoops(
      parts.map((part) => part.loop),
      loop.place,
    ),
  });
}

/** A function opens on its first loop if that matters, and else on its costliest instruction. */
function show(page: Page) {
  useShown.setState({ page, loop: null });
  const links = typeof page === "number" ? functions[page] : undefined;
  if (!links) return;
  const { loops, self, instructions } = links.code;
  const [loop] = loops;
  if (loop && loop.self >= self / 4) return pickLoop(links, loop);
  const costliest = instructions.reduce((most, it) => (it.total > (most?.total ?? 0) ? it : most), instructions[0]);
  select({
    focus: costliest ? { kind: "code", ranges: [{ first: costliest.address, last: costliest.address }] } : null,
  });
}

export function open(page: Page) {
  show(page);
  location.hash = fragmentOf(page);
}

export function follow({ function: index, loop, place }: SharedReportLink) {
  open(index);
  const links = functions[index];
  const sheet = loop === null ? undefined : links?.sheetOf(loop);
  if (links && sheet) pickLoop(links, sheet);
  else if (place && links?.reach(linesFocus(place.file, place.line)).lines.size)
    pick(linesFocus(place.file, place.line), "link");
}

/** The page is in the address, so that back, forward and reload work. */
export function followAddress() {
  const pages: Page[] = ["overview", "advice", "contents", ...functions.keys()];
  const read = () => {
    const page = pages.find((it) => fragmentOf(it) === location.hash) ?? "overview";
    if (page !== useShown.getState().page) show(page);
  };
  read();
  addEventListener("hashchange", read);
}

export const useFocus = () => useSelectionStore((state) => state.selection.focus);
