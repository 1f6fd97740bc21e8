import { standardKeymap } from "@codemirror/commands";
import { openSearchPanel, search, searchKeymap } from "@codemirror/search";
import { EditorState, type StateEffect } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap } from "@codemirror/view";
import { type Ref, useEffectEvent, useImperativeHandle, useLayoutEffect, useRef } from "react";
import type { LineBadges, SourceAnswer } from "../../api/generated";
import { useLayout } from "../../dock/store";
import { useAiming } from "../../dock/viewContext";
import { preview, useHover } from "../../state/hover";
import { linesFocus } from "../../state/selection";
import { useSlice } from "../../state/slice";
import { costGutter } from "../cost/costGutter";
import { SourceCosts } from "../cost/SourceCosts";
import { useNoteMarks } from "../notes/marks";
import { noteGutter, showNotes } from "../notes/noteGutter";
import { canSlice, startSlice } from "../slice/actions";
import { useSliceLines } from "../slice/useSliceLines";
import { badgeGutter, showBadges } from "./badgeGutter";
import { decorationsOf, highlight } from "./decorations";
import { syntaxOf } from "./languages";
import type { LineMarks } from "./lineFacts";
import { lineMenuKeys, type MenuPlace } from "./lineMenuKeys";
import { sliceKeys } from "./mentions";
import { linePicking } from "./picking";

export type LinesHandle = { find(): void };

export type LinesProps = {
  ref: Ref<LinesHandle>;
  source: SourceAnswer;
  marks: LineMarks;
  /** Each new array scrolls to its first line, unless one of its lines is in sight. */
  wanted: number[] | null;
  badges: LineBadges[] | undefined;
  onPick(first: number, last: number): void;
  onMenu(place: MenuPlace): void;
};

/** As in source.css. */
const LINE_HEIGHT = 19;

const reading = [
  EditorState.readOnly.of(true),
  highlightSpecialChars(),
  search({ top: true, scrollToMatch: (range) => EditorView.scrollIntoView(range, { yMargin: 60 }) }),
  keymap.of([{ key: "/", run: openSearchPanel }, ...searchKeymap, ...standardKeymap]),
];

export function SourceText({ ref, source, marks, wanted, badges, onPick, onMenu }: LinesProps) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  /** Where the user left each file. */
  const positions = useRef(new Map<string, StateEffect<unknown>>());
  const pick = useEffectEvent(onPick);
  const aimAt = useEffectEvent(useAiming());
  const openMenu = useEffectEvent(onMenu);
  const currentMarks = useEffectEvent(() => marks);

  useLayoutEffect(() => {
    const { file } = source;
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: source.text ?? "",
      scrollTo: positions.current.get(file),
      extensions: [
        reading,
        syntaxOf(source.language),
        costGutter,
        decorationsOf(source),
        source.compiled ? [badgeGutter, noteGutter] : [],
        lineMenuKeys((place) => openMenu(place)),
        canSlice(source)
          ? sliceKeys((mention, direction) => startSlice({ kind: "slice", file, ...mention, direction }))
          : [],
        EditorView.contentAttributes.of({ "aria-label": file, tabindex: "0" }),
        linePicking({
          pick: (first, last) => pick(first, last),
          hover(line) {
            aimAt(line === null ? null : linesFocus(file, line));
            if (line !== null) preview({ over: "line", places: [{ file, line }] });
            // The row that the pointer moved to may already have started its own preview.
            else if (useHover.getState().hover?.over === "line") preview(null);
          },
        }),
      ],
    });
    editor.current = view;
    view.dispatch({ effects: highlight.of({ marks: currentMarks() }) });
    // A hidden editor has no position, so it is noted while there is one.
    view.scrollDOM.addEventListener("scroll", () => positions.current.set(file, view.scrollSnapshot()));
    // The browser scrolls a panel to its top when it is moved in the dock.
    const restore = () => {
      const position = positions.current.get(file);
      if (position && view.scrollDOM.scrollTop === 0) view.dispatch({ effects: position });
    };
    const moves = new ResizeObserver(restore);
    moves.observe(view.scrollDOM);
    // A new arrangement may leave it the size that it had.
    let frame = 0;
    const stopFollowing = useLayout.subscribe((now, before) => {
      if (now.arrangement !== before.arrangement) frame = requestAnimationFrame(restore);
    });
    const unsubscribe = useHover.subscribe(({ hover }) => {
      const previewed = hover?.places.find((place) => place.file === file)?.line ?? null;
      view.dispatch({ effects: highlight.of({ previewed }) });
    });
    return () => {
      moves.disconnect();
      stopFollowing();
      cancelAnimationFrame(frame);
      unsubscribe();
      view.destroy();
    };
  }, [source]);

  useLayoutEffect(() => editor.current?.dispatch({ effects: highlight.of({ marks }) }), [marks]);

  useLayoutEffect(() => editor.current?.dispatch({ effects: showBadges.of(badges ?? []) }), [source, badges]);
  const sliced = useSliceLines(source.file);
  const start = useSlice(({ slice }) => (slice?.file === source.file ? slice : null));
  useLayoutEffect(
    () => editor.current?.dispatch({ effects: highlight.of({ sliced, start }) }),
    [source, sliced, start],
  );
  const notes = useNoteMarks(source.file);
  useLayoutEffect(() => editor.current?.dispatch({ effects: showNotes.of(notes) }), [notes, source]);

  const revealed = useRef<number[] | null>(null);
  useLayoutEffect(() => {
    if (wanted === null || wanted === revealed.current || editor.current === null) return;
    revealed.current = wanted;
    const scroll = reveal(editor.current, wanted);
    if (scroll) positions.current.set(source.file, scroll);
  });
  useImperativeHandle(ref, () => ({ find: () => editor.current && openSearchPanel(editor.current) }));

  return (
    <SourceCosts source={source} editor={editor}>
      <div ref={parent} className="source-text" />
    </SourceCosts>
  );
}

/** Returns the scrolling that it asked for, if any. */
function reveal(view: EditorView, lines: number[]): StateEffect<unknown> | null {
  const { doc } = view.state;
  const starts = lines.map((line) => doc.line(Math.max(1, Math.min(line, doc.lines))).from);
  const [first] = starts;
  if (first === undefined) return null;
  const { scrollTop, clientHeight } = view.scrollDOM;
  // An editor that was just made has yet to measure its lines and to apply its position.
  const measured = view.defaultLineHeight === LINE_HEIGHT;
  const seen = starts.find((start) => {
    const { top, bottom } = view.lineBlockAt(start);
    return measured && top >= scrollTop && bottom <= scrollTop + clientHeight;
  });
  const yMargin = Math.round(clientHeight / 4);
  const scroll = seen === undefined ? EditorView.scrollIntoView(first, { y: "start", yMargin }) : null;
  view.dispatch({ selection: { anchor: seen ?? first }, effects: scroll ?? [] });
  return scroll;
}
