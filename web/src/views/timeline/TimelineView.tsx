import { type KeyboardEvent, useId, useMemo, useState } from "react";
import { ask } from "../../api/client";
import type { DrawnTrack, LaneLayout, TimelineAnswer, TraceFactsAnswer } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useSteadyQuery } from "../../api/useSteadyQuery";
import { useViewStatus } from "../../dock/viewContext";
import { notify, notifyFailure } from "../../state/notice";
import { usePicked } from "../../state/picked";
import { narrow, useScope, useSelection } from "../../state/selection";
import { useIsDark } from "../../ui/colours";
import { Empty, IconButton, SearchBox, Segmented, Toolbar } from "../../ui/controls";
import { plural } from "../../ui/format";
import { isSmallScreen } from "../../ui/screen";
import { scrollToShow, useSight } from "../../ui/time/sight";
import { framing, rounded, zoomed } from "../../ui/time/span";
import { TimeCanvas } from "../../ui/time/TimeCanvas";
import { timeKeys } from "../../ui/time/useTimeGestures";
import type { ViewDefinition } from "../registry";
import { pickLanes, usePick } from "../trace/picking";
import { HitTooltip } from "./HitTooltip";
import { hitAt } from "./hit";
import { type Overlay, OverlayBar } from "./OverlayBar";
import { painter } from "./paint";
import { TrackLabels } from "./TrackLabels";
import { useFollowing } from "./useFollowing";
import { useReplay } from "./useReplay";
import "./timeline.css";

/** Rows are asked for in steps of this many pixels, and as far beyond what is in sight. */
const ROW_STEP = 72;
const ROW_HEIGHTS = [30, 18, 12, 4];
const MOST_TALL_LINES = 12;
const MOST_LANES_WITH_STACKS = 8;

export const timelineView: ViewDefinition = {
  id: "timeline",
  title: "Timeline",
  purpose: "What each thread did when, with messages and waits",
  component: TimelineView,
  needs: "trace",
  keys: [
    ...timeKeys,
    ["f", "Zoom to the picked event, or else to the window"],
    ["↑ ↓", "Move the cursor between lanes"],
    ["← →", "Pick the previous or next call of the cursor's lane"],
    ["Space, Enter", "Open or close the row; count only its lanes"],
    ["n p", "Pick the next or previous match, or call of the selected function"],
    ["k, Escape", "Replay or pause; end the replay, or drop the pick and the window"],
  ],
};

function TimelineView() {
  const { subject } = useScope();
  const facts = useQuery("trace-facts", { subject }).answer;
  if (facts === undefined || subject === null) return null;
  if (facts.lanes === 0) return <Empty title="The trace has no events">{facts.warnings[0]}</Empty>;
  return <Timeline subject={subject} facts={facts} />;
}

function Timeline({ subject, facts }: { subject: string; facts: TraceFactsAnswer }) {
  const scope = useScope();
  const selection = useSelection();
  const picked = usePicked(subject);
  const pick = usePick();
  const id = useId();
  const sight = useSight(subject, facts.extent);
  const replay = useReplay(sight);
  const [search, setSearch] = useState("");
  const [cursor, setCursor] = useState(0);
  const [onlyCounted, setOnlyCounted] = useState(false);
  const [overlays, setOverlays] = useState<Overlay[]>([facts.messages > 0 ? "messages" : "links", "waits"]);
  const [tree, setTree] = useState<Omit<LaneLayout, "lanes">>({
    unfolding: facts.lanes <= MOST_LANES_WITH_STACKS ? "stacks" : "threads",
    opened: [],
    closed: [],
    rowHeight: facts.lines <= MOST_TALL_LINES && !isSmallScreen() ? 30 : 18,
  });

  const lanes = onlyCounted ? scope.lanes : [];
  const highlight = { selection: selection.focus && selection, search, picked };
  const top = Math.max(0, Math.floor(sight.top / ROW_STEP) - 1) * ROW_STEP;
  const viewport = { ...rounded(sight.span), width: sight.width, top, height: sight.height + 3 * ROW_STEP };
  // The lanes of a large trace are drawn first, since finding its waits takes seconds.
  const [drawn, setDrawn] = useState(false);
  const shown = { layout: { ...tree, lanes }, counted: scope.lanes, overlays: drawn ? overlays : [] };
  const request = { subject, viewport, ...shown, ...highlight };
  const { answer, asked, pending } = useSteadyQuery("timeline-tracks", sight.width > 0 ? request : null);
  if (answer && !drawn) setDrawn(true);
  useViewStatus(sight.height === 0);
  const details = useQuery("trace-event", picked && { subject, event: picked }).answer;

  const setOpen = (keys: string[], open: boolean) => {
    const others = (list: string[]) => list.filter((key) => !keys.includes(key));
    const [opened, closed] = [others(tree.opened), others(tree.closed)];
    setTree({ ...tree, opened: open ? [...opened, ...keys] : opened, closed: open ? closed : [...closed, ...keys] });
  };
  const pickedLanes = useFollowing(
    sight,
    pending ? undefined : answer,
    details,
    (keys) => setOpen(keys, true),
    setCursor,
  );

  const { start, end } = sight.span;
  const scene = useMemo(
    () => answer && asked && { answer, asked, sight: { span: { start, end }, width: sight.width, top: sight.top } },
    [answer, asked, start, end, sight.width, sight.top],
  );
  const dark = useIsDark();
  const paint = useMemo(() => (scene ? painter(scene, details, dark) : () => {}), [scene, details, dark]);

  const current = answer && trackAt(answer, cursor);
  const idOf = (track: DrawnTrack) => `${id}-${track.y}`;
  const toggle = (track: DrawnTrack) => track.open !== null && setOpen([track.key], !track.open);
  const count = (track: DrawnTrack, adding: boolean) => {
    setCursor(track.y);
    pickLanes([track.laneKey], adding);
    pickedLanes();
  };
  const frame = () => {
    const target = details ? framing(details) : scope.window;
    if (target) sight.move(() => target);
  };
  const step = async (forward: boolean, lane: number | null) => {
    const seen = details && details.end >= start && details.start <= end;
    const from = { from: seen ? details.event : null, time: Math.round(forward ? start : end) };
    const found = await ask("timeline-step", { subject, lanes, lane, forward, ...highlight, ...from }).catch(
      notifyFailure,
    );
    if (found?.event) pick(found.event, "show");
    else if (found && lane === null) notify("No call matches. Search for a name, or select a function.");
  };
  const moveCursor = (y: number) => {
    const to = answer && trackAt(answer, current ? y : sight.top);
    if (!to) return;
    setCursor(to.y);
    scrollToShow(sight, to.y, to.height);
  };
  const scrollPage = (y: number) => {
    setCursor(Math.max(0, Math.min(y, (answer?.height ?? 1) - 1)));
    sight.scrollTo(y);
  };
  const onKey = (event: KeyboardEvent) => {
    const lane = current?.kind === "calls" ? current.lane : (picked?.lane ?? current?.lane ?? 0);
    const actions: Record<string, () => unknown> = {
      ArrowDown: () => moveCursor(current ? current.y + current.height : 0),
      ArrowUp: () => moveCursor(current ? current.y - 1 : 0),
      PageDown: () => scrollPage(sight.top + sight.height),
      PageUp: () => scrollPage(sight.top - sight.height),
      Home: () => scrollPage(0),
      End: () => scrollPage(answer?.height ?? 0),
      ArrowRight: () => step(true, lane),
      ArrowLeft: () => step(false, lane),
      " ": () => current && toggle(current),
      Enter: () => current && count(current, event.shiftKey),
      n: () => step(true, null),
      p: () => step(false, null),
      f: frame,
      k: replay.toggle,
      Escape: () => (replay.started ? replay.stop() : picked ? pick(null, "stay") : narrow({ window: null })),
    };
    const action = event.shiftKey && event.key.startsWith("Arrow") ? undefined : actions[event.key];
    if (action === undefined) return;
    event.preventDefault();
    action();
  };

  const nextHeight = ROW_HEIGHTS[ROW_HEIGHTS.indexOf(tree.rowHeight) + 1] ?? 30;
  return (
    <>
      <Toolbar>
        <Segmented
          label="Open down to"
          value={tree.unfolding}
          options={[
            ["hosts", "Hosts"],
            ["processes", "Processes"],
            ["threads", "Threads"],
            ["stacks", "Stacks"],
          ]}
          onChange={(unfolding) => setTree({ ...tree, unfolding, opened: [], closed: [] })}
        />
        <IconButton
          icon="rows"
          label="Change the rows' height"
          onClick={() => setTree({ ...tree, rowHeight: nextHeight })}
        />
        <IconButton
          icon="filter"
          label="Show only the picked lanes"
          pressed={onlyCounted}
          disabled={scope.lanes.length === 0}
          onClick={() => setOnlyCounted(!onlyCounted)}
        />
        <SearchBox label="Search for calls" value={search} onChange={setSearch} onEnter={() => step(true, null)} />
        {typeof answer?.matches === "number" && <span className="number">{plural(answer.matches, "call")}</span>}
        <IconButton icon="left" label="Previous match" onClick={() => step(false, null)} />
        <IconButton icon="right" label="Next match" onClick={() => step(true, null)} />
        <IconButton
          icon={replay.playing ? "pause" : "play"}
          label={replay.playing ? "Pause" : "Replay"}
          onClick={replay.toggle}
        />
        {replay.started && <IconButton icon="close" label="End the replay" onClick={replay.stop} />}
        <IconButton icon="minus" label="Zoom out" onClick={() => sight.move((span) => zoomed(span, 0.5))} />
        <IconButton icon="plus" label="Zoom in" onClick={() => sight.move((span) => zoomed(span, 2))} />
        <IconButton
          icon="target"
          label="Zoom to the pick or the window"
          disabled={!details && !scope.window}
          onClick={frame}
        />
        <IconButton icon="maximize" label="Show the whole run" onClick={() => sight.move(() => sight.whole)} />
      </Toolbar>
      <TimeCanvas
        sight={sight}
        label="Lanes"
        contentHeight={answer?.height ?? 0}
        activeLabel={current && idOf(current)}
        labels={
          scene && (
            <TrackLabels
              {...{ scene, cursor, idOf }}
              onToggle={toggle}
              onPick={(track, event) => count(track, event.shiftKey || event.ctrlKey || event.metaKey)}
            />
          )
        }
        paint={paint}
        window={scope.window}
        onBrush={(window) => narrow({ window })}
        onPick={(spot) => {
          setCursor(spot.y);
          if (scene) pick(hitAt(scene, spot).event, "stay");
        }}
        onDoubleClick={frame}
        onKey={onKey}
        tooltip={(spot) => {
          const hit = scene && hitAt(scene, spot);
          return (hit?.event || hit?.value) && <HitTooltip subject={subject} hit={hit} />;
        }}
      />
      <OverlayBar overlays={overlays} onChange={setOverlays} answer={answer} facts={facts} />
    </>
  );
}

const trackAt = ({ tracks }: TimelineAnswer, y: number) =>
  tracks.find((track) => y >= track.y && y < track.y + track.height);
