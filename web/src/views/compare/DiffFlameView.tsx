import { useMemo, useState } from "react";
import type { DiffFrame } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useSelect } from "../../dock/viewContext";
import { useCompared } from "../../state/compared";
import { sameFocus, useSelection } from "../../state/selection";
import { Empty, SearchBox, Segmented, Toolbar } from "../../ui/controls";
import { FlameGraph, flameKeys } from "../../ui/flame/FlameGraph";
import type { ViewDefinition } from "../registry";
import { describe, effectOf } from "./parts";

export const diffFlameView: ViewDefinition = {
  id: "diff-flame",
  title: "Flame difference",
  purpose: "The call paths of two runs, coloured by how their cost changed",
  component: DiffFlameView,
  needs: "two",
  beside: ["flame"],
  keys: flameKeys,
};

/** Orange against teal, which those who confuse red and green can tell apart. */
function colourOf({ cost }: Pick<DiffFrame, "cost">, largest: number, dark: boolean): string {
  const effect = effectOf(cost);
  if (effect === "neutral") return dark ? "oklch(0.34 0.01 260)" : "oklch(0.92 0.005 260)";
  const level = Math.sqrt(Math.abs(cost.change) / largest);
  const lightness = dark ? 0.36 + 0.14 * level : 0.92 - 0.15 * level;
  return `oklch(${lightness.toFixed(3)} ${(0.04 + 0.09 * level).toFixed(3)} ${effect === "worse" ? 40 : 200})`;
}

function DiffFlameView() {
  const compared = { ...useCompared(), pinned: null };
  const selection = useSelection();
  const select = useSelect();
  const [zoom, setZoom] = useState<string | null>(null);
  const [widths, setWidths] = useState<"old" | "new">("new");
  const [search, setSearch] = useState("");
  const { answer } = useQuery("diff-flame", { compared, zoom: zoom === null ? null : Number(zoom) });
  const frames = useMemo(
    () => (answer?.frames ?? []).map((frame) => ({ ...frame, key: String(frame.key), width: frame.cost[widths] })),
    [answer, widths],
  );
  if (answer === undefined) return null;
  if (answer.event === null) {
    return (
      <Empty title="It needs two profiles">Record each build with: optweave record --repeat 5 -o RUN -- COMMAND</Empty>
    );
  }
  const largest = Math.max(...frames.map(({ cost }) => Math.abs(cost.change)));
  const wanted = search.trim().toLowerCase();

  return (
    <>
      <Toolbar>
        <Segmented
          label="Widths"
          value={widths}
          options={[
            ["old", "Old widths"],
            ["new", "New widths"],
          ]}
          onChange={setWidths}
        />
        <SearchBox label="Search" value={search} onChange={setSearch} />
        <span className="badge" data-effect="worse">
          more {answer.event}
        </span>
        <span className="badge" data-effect="better">
          less
        </span>
        <span className="badge">within noise</span>
      </Toolbar>
      <FlameGraph
        label="Flame difference"
        frames={frames}
        zoom={zoom}
        onZoom={setZoom}
        colour={(frame, dark) => colourOf(frame, largest, dark)}
        onPick={({ target }) => target && select(target.focus, { module: target.module })}
        selected={({ target }) => target?.module === selection.module && sameFocus(target.focus, selection.focus)}
        matches={wanted === "" ? undefined : ({ label }) => label.toLowerCase().includes(wanted)}
        tooltip={({ label, cost }) => (
          <>
            <div className="mono">{label}</div>
            <div data-effect={effectOf(cost)}>{describe(cost)}</div>
          </>
        )}
      />
    </>
  );
}
