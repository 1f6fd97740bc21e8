import { type KeyboardEvent, useCallback, useId, useState } from "react";
import type { SampleRow } from "../../api/generated";
import { useSteadyQuery } from "../../api/useSteadyQuery";
import { useViewStatus } from "../../dock/viewContext";
import { narrow, useScope } from "../../state/selection";
import { Empty, IconButton, Toolbar } from "../../ui/controls";
import { classes, duration } from "../../ui/format";
import { clamp } from "../../ui/graph/camera";
import { scrollToShow, useSight, xOf } from "../../ui/time/sight";
import { lengthOf, rounded } from "../../ui/time/span";
import { TimeCanvas } from "../../ui/time/TimeCanvas";
import { type Spot, timeKeys } from "../../ui/time/useTimeGestures";
import type { Paint } from "../../ui/useCanvas";
import { EventChooser } from "../cost/EventChooser";
import { amount } from "../cost/measures";
import { type Costs, useCosts } from "../cost/useCosts";
import type { ViewDefinition } from "../registry";
import { pickLanes } from "../trace/picking";
import "./samples.css";

const LANE_HEIGHT = 24;
const BIN_WIDTH = 4;
/** Rows are asked for in steps of this many, and as far beyond what is in sight. */
const ROW_STEP = 8;

export const samplesView: ViewDefinition = {
  id: "samples",
  title: "Samples",
  purpose: "When each thread was sampled; picks the lanes and the time to count",
  component: SamplesView,
  needs: "profile",
  beside: ["flame", "hot-spots", "overview"],
  keys: [
    ...timeKeys,
    ["↑ ↓", "Move the cursor between lanes"],
    ["Enter", "Count only the lane; with Shift, add or drop it"],
    ["Escape", "Count all lanes and the whole run"],
  ],
};

function SamplesView() {
  const costs = useCosts();
  if (costs === null) return null;
  if (costs.profile.durationNanos > 0) return <Lanes costs={costs} />;
  return <Empty title="This profile's samples have no times">Callgrind and cachegrind record none.</Empty>;
}

function Lanes({ costs }: { costs: Costs }) {
  const scope = useScope();
  const id = useId();
  const sight = useSight(scope.subject ?? "", { start: 0, end: costs.profile.durationNanos });
  const [cursor, setCursor] = useState(0);
  const request = {
    scope: { ...scope, window: null },
    event: costs.lead.event,
    span: rounded(sight.span),
    bins: Math.ceil(sight.width / BIN_WIDTH),
    offset: Math.max(0, Math.floor(sight.top / LANE_HEIGHT / ROW_STEP) - 1) * ROW_STEP,
    limit: Math.ceil(sight.height / LANE_HEIGHT) + 3 * ROW_STEP,
  };
  const { answer, asked } = useSteadyQuery("samples", sight.width > 0 ? request : null);
  useViewStatus(sight.height === 0);
  const offset = asked?.offset ?? 0;
  const rowAt = (y: number) => answer?.rows[Math.floor(y / LANE_HEIGHT) - offset];

  const { top, width } = sight;
  const { start, end } = sight.span;
  const paint = useCallback<Paint>(
    (pen, colour) => {
      if (!answer || !asked) return;
      const [left = 0, right = 0] = [asked.span.start, asked.span.end].map((at) =>
        xOf({ span: { start, end }, width }, at),
      );
      for (const [i, { bins, peak, counted }] of answer.rows.entries()) {
        const bottom = (asked.offset + i + 1) * LANE_HEIGHT - top - 1;
        pen.fillStyle = colour("--line");
        pen.fillRect(0, bottom, width, 1);
        pen.fillStyle = colour(counted ? "--heat-mid" : "--line-strong");
        const edge = (bin: number) => Math.round(left + ((right - left) * bin) / bins.length);
        for (const [bin, weight] of bins.entries()) {
          const height = weight === 0 ? 0 : Math.max(1, ((LANE_HEIGHT - 4) * weight) / peak);
          pen.fillRect(edge(bin), bottom - height, edge(bin + 1) - edge(bin), height);
        }
      }
    },
    [answer, asked, start, end, top, width],
  );

  const pick = (row: SampleRow | undefined, adding: boolean) =>
    row && (row.key === "" ? narrow({ lanes: [] }) : pickLanes([row.key], adding));
  const onKey = (event: KeyboardEvent) => {
    const step = event.shiftKey ? undefined : { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step !== undefined) {
      const to = clamp(cursor + step, 0, (answer?.total ?? 1) - 1);
      setCursor(to);
      scrollToShow(sight, to * LANE_HEIGHT, LANE_HEIGHT);
    } else if (event.key === "Enter") pick(rowAt(cursor * LANE_HEIGHT), event.shiftKey);
    else if (event.key === "Escape") narrow({ lanes: [], window: null });
    else return;
    event.preventDefault();
  };
  const event = costs.events[asked?.event ?? costs.lead.event];
  const tooltip = ({ y, time }: Spot) => {
    const row = rowAt(y);
    if (!row || !asked || !event) return null;
    const length = lengthOf(asked.span) / row.bins.length;
    const bin = Math.floor((time - asked.span.start) / length);
    return (
      <>
        <strong>{row.label}</strong>
        <div>
          {amount(event, row.bins[bin] ?? 0)} {costs.lead.title} in {duration(length)} from{" "}
          {duration(asked.span.start + bin * length)}
        </div>
      </>
    );
  };

  const labels = answer?.rows.map((row, i) => (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree has the keyboard.
    <div
      key={row.key}
      id={`${id}-${offset + i}`}
      role="treeitem"
      aria-level={row.level + 1}
      aria-selected={scope.lanes.length > 0 && row.key !== "" && row.counted}
      className={classes("sample-lane", offset + i === cursor && "cursor")}
      style={{ top: (offset + i) * LANE_HEIGHT - top, height: LANE_HEIGHT }}
      title={row.label}
      onClick={({ shiftKey, ctrlKey, metaKey }) => {
        setCursor(offset + i);
        pick(row, shiftKey || ctrlKey || metaKey);
      }}
    >
      <span className="clip">{row.label}</span>
      <span className="number">{event && amount(event, row.weight)}</span>
    </div>
  ));
  return (
    <>
      <Toolbar>
        <span className="grow muted">
          <span className="clip">Click lanes to count only those. Drag on the axis to count only a window.</span>
        </span>
        <EventChooser costs={costs} />
        <IconButton icon="maximize" label="Show the whole run" onClick={() => sight.move(() => sight.whole)} />
      </Toolbar>
      <TimeCanvas
        sight={sight}
        label="Lanes"
        contentHeight={(answer?.total ?? 0) * LANE_HEIGHT}
        labels={labels}
        activeLabel={`${id}-${cursor}`}
        paint={paint}
        window={scope.window}
        onBrush={(window) => narrow({ window })}
        onPick={({ y }) => pick(rowAt(y), false)}
        onKey={onKey}
        tooltip={tooltip}
      />
    </>
  );
}
