import { useCallback, useState } from "react";
import type { RequestOf } from "../../api/backend";
import { ask } from "../../api/client";
import type { MatrixAnswer, MatrixBlock, MatrixCell, MatrixHead } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { notify, notifyFailure } from "../../state/notice";
import { useScope } from "../../state/selection";
import { Empty, IconButton, Segmented, Toolbar } from "../../ui/controls";
import { bytes, count, duration, plural } from "../../ui/format";
import type { ViewDefinition } from "../registry";
import { MatrixGrid } from "./MatrixGrid";
import { pickLanes, usePick } from "./picking";
import { percentOf } from "./words";
import "./trace.css";

export const messagesView: ViewDefinition = {
  id: "messages",
  title: "Messages",
  purpose: "Who sent how much to whom, and how long it took",
  component: MessagesView,
  needs: "trace",
  beside: ["waits", "function-usage", "busy"],
  keys: [
    ["↑ ↓ ← →", "Move the cursor"],
    ["Enter", "Zoom into the cell, or pick its slowest message"],
    ["-", "Zoom out"],
  ],
};

type By = RequestOf<"message-matrix">["by"];
type Measure = { of(cell: MatrixCell): number | null; text(value: number): string };

const measures = {
  count: { of: (cell) => cell.messages, text: count },
  size: { of: (cell) => cell.bytes, text: bytes },
  latency: { of: (cell) => cell.latencyNanos, text: duration },
  trip: { of: (cell) => cell.roundTripNanos, text: duration },
} satisfies Record<string, Measure>;

function MessagesView() {
  const scope = useScope();
  const pick = usePick();
  const [by, setBy] = useState<By>("rank");
  const [blocks, setBlocks] = useState<MatrixBlock[]>([]);
  const [measured, setMeasured] = useState<keyof typeof measures>("size");
  const { answer, asked } = useQuery("message-matrix", { scope, by, block: blocks.at(-1) ?? null });
  const measure: Measure = measures[measured];
  const values = answer?.cells.flatMap((cell) => measure.of(cell) ?? []) ?? [];
  const most = Math.max(0, ...values);
  const level = useCallback(
    (cell: MatrixCell) => {
      const value = measure.of(cell);
      return value === null ? null : value / (most || 1);
    },
    [measure, most],
  );
  if (answer === undefined || asked === undefined) return null;
  if (answer.cells.length === 0 && blocks.length === 0 && by === "rank") {
    return <Empty title="No messages">No rank sent any, within the lanes and the time that count.</Empty>;
  }

  const zoomOut = () => setBlocks(blocks.slice(0, -1));
  const onPick = async (cell: MatrixCell) => {
    const [from, to] = [answer.senders[cell.from], answer.receivers[cell.to]];
    if (from === undefined || to === undefined) return;
    if (answer.group > 1) return setBlocks([...blocks, { from: from.first, to: to.first, size: answer.group }]);
    if (asked.by === "host") return pickLanes([...new Set([from.laneKey, to.laneKey])]);
    const found = await ask("slowest-message", { scope, from: from.first, to: to.first }).catch(notifyFailure);
    if (found?.event) pick(found.event, "frame");
    else if (found) notify("This traffic is one-sided or was only counted, so it has no message to show.");
  };
  return (
    <>
      <Toolbar>
        <Segmented
          label="Colour by"
          value={measured}
          options={[
            ["count", "Count"],
            ["size", "Size"],
            ["latency", "Latency"],
            ["trip", "Round trip"],
          ]}
          onChange={setMeasured}
        />
        {answer.hosts > 1 && (
          <Segmented
            label="Group by"
            value={by}
            options={[
              ["rank", "Ranks"],
              ["host", "Hosts"],
            ]}
            onChange={(next) => {
              setBy(next);
              setBlocks([]);
            }}
          />
        )}
        {blocks.length > 0 && <IconButton icon="minus" label="Zoom out" onClick={zoomOut} />}
        <span className="grow" />
        <span className="number">0</span>
        <span className="matrix-ramp" />
        <span className="number">{values.length > 0 ? measure.text(most) : "unknown"}</span>
      </Toolbar>
      <MatrixGrid
        matrix={answer}
        level={level}
        tooltip={(cell) => <CellFacts matrix={answer} cell={cell} by={asked.by} />}
        onPick={onPick}
        onZoomOut={zoomOut}
      />
      {(answer.hosts > 1 || answer.group > 1) && (
        <div className="trace-foot">
          {answer.group > 1 && `A cell joins ${answer.group} ${asked.by}s a side; a click opens it. `}
          {answer.hosts > 1 && <HostTraffic matrix={answer} />}
        </div>
      )}
    </>
  );
}

function CellFacts({ matrix, cell, by }: { matrix: MatrixAnswer; cell: MatrixCell; by: By }) {
  const name = (head: MatrixHead | undefined) => {
    if (head === undefined || head.first === head.last) return by === "host" ? head?.label : `rank ${head?.label}`;
    return by === "host" ? `${head.label} and ${head.last - head.first} more` : `ranks ${head.first}–${head.last}`;
  };
  return (
    <>
      <strong>
        {name(matrix.senders[cell.from])} → {name(matrix.receivers[cell.to])}
      </strong>
      <div>
        {plural(cell.messages, "message")}, {bytes(cell.bytes)}
      </div>
      <div>Mean latency: {cell.latencyNanos === null ? "unknown" : duration(cell.latencyNanos)}</div>
      {cell.roundTripNanos !== null && (
        <div>
          {plural(cell.roundTrips, "round trip")} (inferred), {duration(cell.roundTripNanos)} on average
        </div>
      )}
    </>
  );
}

export function HostTraffic({ matrix }: { matrix: MatrixAnswer }) {
  const { bytesWithinHosts: within, bytesBetweenHosts: between, bytesBetweenIfMoved: moved } = matrix;
  return (
    <>
      <strong>{bytes(between)}</strong> ({percentOf(between, within + between)}) went between hosts, and {bytes(within)}{" "}
      stayed within one.
      {moved !== null && (
        <>
          {" "}
          Another placement of the ranks would leave <strong>{bytes(moved)}</strong> between hosts; optweave timeline
          --by placement gives it.
        </>
      )}
    </>
  );
}
