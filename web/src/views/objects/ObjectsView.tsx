import { type KeyboardEvent, useId, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { ClassTrack, ObjectTrack } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useSteadyQuery } from "../../api/useSteadyQuery";
import { useViewStatus } from "../../dock/viewContext";
import { usePicked } from "../../state/picked";
import { narrow, useScope, useSelection } from "../../state/selection";
import { useIsDark } from "../../ui/colours";
import { IconButton, SearchBox, Toolbar } from "../../ui/controls";
import { plural } from "../../ui/format";
import { scrollToShow, useSight } from "../../ui/time/sight";
import { framing, rounded, type Span } from "../../ui/time/span";
import { TimeCanvas } from "../../ui/time/TimeCanvas";
import { type Spot, timeKeys } from "../../ui/time/useTimeGestures";
import type { ViewDefinition } from "../registry";
import { usePick } from "../trace/picking";
import { ObjectLabels, ObjectTooltip } from "./ObjectLabels";
import { boxAt, painter, ROW } from "./paint";
import { NoObjects } from "./words";

/** Rows are asked for in steps of this many, and as far beyond what is in sight. */
const ROW_STEP = 6;

export const objectsView: ViewDefinition = {
  id: "objects",
  title: "Objects",
  purpose: "When each C++ object lived, and which of its methods ran",
  component: ObjectsView,
  needs: "trace",
  beside: ["timeline"],
  keys: [
    ...timeKeys,
    ["↑ ↓", "Move the cursor"],
    ["Enter, Space", "Pick the object's first call; open or close the class"],
    ["f", "Zoom to the life of the object"],
  ],
};

function ObjectsView() {
  const { subject } = useScope();
  const facts = useQuery("trace-facts", { subject }).answer;
  return facts && subject !== null && <Objects key={subject} subject={subject} whole={facts.extent} />;
}

function Objects({ subject, whole }: { subject: string; whole: Span }) {
  const { lanes, window } = useScope();
  const selection = useSelection();
  const picked = usePicked(subject);
  const pick = usePick();
  const id = useId();
  const sight = useSight(subject, whole);
  const [search, setSearch] = useState("");
  const [toggled, setToggled] = useState<string[]>([]);
  const [cursor, setCursor] = useState(0);

  const top = Math.max(0, Math.floor(sight.top / ROW / ROW_STEP) - 1) * ROW_STEP;
  const height = Math.ceil(sight.height / ROW) + 3 * ROW_STEP;
  const viewport = { ...rounded(sight.span), width: sight.width, top, height };
  const request = { subject, lanes, viewport, search, toggled, selection: selection.focus && selection, picked };
  const { answer, asked } = useSteadyQuery("object-tracks", sight.width > 0 ? request : null);
  useViewStatus(sight.height === 0);

  const followed = useRef<unknown>(null);
  useLayoutEffect(() => {
    if (answer === undefined || asked === undefined || JSON.stringify(asked.picked) === followed.current) return;
    followed.current = JSON.stringify(asked.picked);
    if (answer.pickedRow === null) return;
    setCursor(answer.pickedRow);
    scrollToShow(sight, answer.pickedRow * ROW, ROW);
  });

  const { start, end } = sight.span;
  const scene = useMemo(
    () =>
      answer &&
      asked && {
        answer,
        viewport: asked.viewport,
        sight: { span: { start, end }, width: sight.width, top: sight.top },
      },
    [answer, asked, start, end, sight.width, sight.top],
  );
  const dark = useIsDark();
  const paint = useMemo(() => (scene ? painter(scene, dark) : () => {}), [scene, dark]);

  const trackAt = (row: number) => answer?.tracks.find((track) => track.row === row);
  const classAt = (row: number) => answer?.classes.find((track) => track.row === row);
  const toggle = ({ key }: ClassTrack) =>
    setToggled(toggled.includes(key) ? toggled.filter((other) => other !== key) : [...toggled, key]);
  const choose = (row: number) => {
    const [group, track] = [classAt(row), trackAt(row)];
    setCursor(row);
    if (group) toggle(group);
    if (track) pick(track.facts.firstCall, "show");
  };
  const frame = (track: ObjectTrack | undefined) => track && sight.move(() => framing(track.facts));
  const onPick = (spot: Spot) => {
    const track = trackAt(Math.floor(spot.y / ROW));
    setCursor(Math.floor(spot.y / ROW));
    pick(scene && track ? (boxAt(scene, track, spot.x)?.call ?? track.facts.firstCall) : null, "stay");
  };
  const moveCursor = (row: number) => {
    const to = Math.max(0, Math.min(row, (answer?.rows ?? 1) - 1));
    setCursor(to);
    scrollToShow(sight, to * ROW, ROW);
  };
  const onKey = (event: KeyboardEvent) => {
    const page = Math.floor(sight.height / ROW);
    const actions: Record<string, () => unknown> = {
      ArrowDown: () => moveCursor(cursor + 1),
      ArrowUp: () => moveCursor(cursor - 1),
      PageDown: () => moveCursor(cursor + page),
      PageUp: () => moveCursor(cursor - page),
      Home: () => moveCursor(0),
      End: () => moveCursor(Infinity),
      Enter: () => choose(cursor),
      " ": () => choose(cursor),
      f: () => frame(trackAt(cursor)),
      Escape: () => (picked ? pick(null, "stay") : narrow({ window: null })),
    };
    const action = event.shiftKey ? undefined : actions[event.key];
    if (action === undefined) return;
    event.preventDefault();
    action();
  };

  return (
    <>
      <Toolbar>
        <SearchBox label="Search classes" value={search} onChange={setSearch} />
        <span className="number">{answer && plural(answer.objects, "object")}</span>
        <span className="objects-legend muted">
          <span className="legend-alive" /> alive <span className="legend-blocked" /> blocked in a method
        </span>
        <IconButton icon="maximize" label="Show the whole run" onClick={() => sight.move(() => sight.whole)} />
      </Toolbar>
      <div className="objects">
        <TimeCanvas
          sight={sight}
          label="Objects"
          contentHeight={(answer?.rows ?? 0) * ROW}
          activeLabel={`${id}-${cursor}`}
          labels={scene && <ObjectLabels {...{ scene, cursor, id }} onChoose={choose} />}
          paint={paint}
          window={window}
          onBrush={(brushed) => narrow({ window: brushed })}
          onPick={onPick}
          onDoubleClick={() => frame(trackAt(cursor))}
          onKey={onKey}
          tooltip={(spot) =>
            scene &&
            (trackAt(Math.floor(spot.y / ROW)) ?? classAt(Math.floor(spot.y / ROW))) && (
              <ObjectTooltip scene={scene} spot={spot} />
            )
          }
        />
        {answer?.rows === 0 && <NoObjects search={asked?.search ?? ""} narrowed={lanes.length > 0} />}
      </div>
    </>
  );
}
