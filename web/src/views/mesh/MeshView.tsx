import { useMemo, useRef, useState } from "react";
import type { MeshFacts, MeshMember, MeshPick, MeshShape, Quantity } from "../../api/generated";
import { floatsOf } from "../../api/packed";
import { useQuery } from "../../api/useQuery";
import { narrow, selectSubject, useScope } from "../../state/selection";
import { chooseSeries, useChosenSeries } from "../../state/series";
import { Empty, Segmented, Toolbar } from "../../ui/controls";
import { count, decimal, duration, plural } from "../../ui/format";
import type { ViewDefinition } from "../registry";
import { type CanvasHandle, MeshCanvas, type Spot } from "./MeshCanvas";
import type { Picture } from "./Painter";
import { type Key, savePng } from "./png";
import { type Choice, QuantityChoice } from "./QuantityChoice";
import { triangulate } from "./triangles";
import "./mesh.css";

export const meshView: ViewDefinition = {
  id: "mesh",
  title: "Mesh",
  purpose: "The simulation's cells, coloured by what their ranks measured",
  component: MeshView,
  needs: "mesh",
  keys: [
    ["← → ↑ ↓", "Turn or move"],
    ["+ - 0", "Zoom in, out, to fit"],
    ["Shift+click", "Add a block's rank to the selection"],
  ],
};

/** For a mesh with nothing on it. */
const BARE: Quantity = { source: "field", key: "", label: "cells", unit: "", steps: [""], levels: 1 };

function MeshView() {
  const facts = useQuery("mesh-facts", { subject: useScope().subject }).answer;
  const { answer: shape, asked } = useQuery("mesh-shape", facts?.drawable ? { subject: facts.home } : null);
  if (facts?.drawable === false) {
    return (
      <Empty title="A graph has no coordinates">
        Open the mesh that it was made from, or an .mpas index that lists it.
      </Empty>
    );
  }
  return facts && shape && asked?.subject === facts.home && <Tiles key={facts.home} facts={facts} shape={shape} />;
}

/** Those that are listed, and the chosen series if it is one of those left out. */
function useQuantities(facts: MeshFacts, series: string | null): Quantity[] {
  const [listed] = useState(facts.quantities.length > 0 ? facts.quantities : [BARE]);
  const { subject } = useScope();
  const isLeftOut = series !== null && facts.seriesLeftOut > 0 && !listed.some(({ key }) => key === series);
  const chosen = useQuery("rank-values", isLeftOut ? { subject, window: null, series } : null).answer;
  return useMemo(() => {
    if (!isLeftOut || chosen === undefined) return listed;
    return [...listed, { ...BARE, source: "rank", key: chosen.key, label: chosen.label, unit: chosen.unit }];
  }, [listed, isLeftOut, chosen]);
}

function Tiles({ facts, shape }: { facts: MeshFacts; shape: MeshShape }) {
  const { home, cells, members } = facts;
  const scope = useScope();
  const canvas = useRef<CanvasHandle>(null);
  // A series that was chosen in another view since this one's last choice colours the mesh too.
  const series = useChosenSeries();
  const quantities = useQuantities(facts, series);
  const [own, setOwn] = useState<Choice & { series: string | null }>({
    quantity: quantities[0] ?? BARE,
    step: 0,
    level: 0,
    series: null,
  });
  const followed = own.series !== series && quantities.find((it) => it.source === "rank" && it.key === series);
  const choice = followed ? { quantity: followed, step: 0, level: 0 } : own;
  const setChoice = (next: Choice) => {
    const chosen = next.quantity.source === "rank" ? next.quantity.key : series;
    chooseSeries(chosen);
    setOwn({ ...next, series: chosen });
  };
  const [projection, setProjection] = useState<"globe" | "map">(shape.sphere ? "globe" : "map");
  const [only, setOnly] = useState<number | null>(null);
  const [outlines, setOutlines] = useState(true);
  const { source, key } = choice.quantity;
  const { answer, asked } = useQuery("mesh-values", {
    subject: home,
    source,
    key,
    only,
    step: choice.step,
    level: choice.level,
  });
  const picks = useQuery("mesh-pick", { subject: home, lanes: scope.lanes }).answer;
  const shown = quantities.find((it) => it.source === asked?.source && it.key === asked.key) ?? BARE;

  const triangles = useMemo(() => triangulate(floatsOf(shape.sides), floatsOf(shape.points), shape.sphere), [shape]);
  const owners = useMemo(
    () => shape.owners.map((packed) => (packed ? floatsOf(packed) : new Float32Array(cells))),
    [shape, cells],
  );
  const marks = useMemo(() => owners.map((blocks, member) => marksOf(blocks, picks?.members[member])), [owners, picks]);
  const values = useMemo(
    () =>
      answer?.tiles.map((tile) =>
        tile.values ? floatsOf(tile.values) : new Float32Array(cells).fill(shown === BARE ? 0 : Number.NaN),
      ),
    [answer, cells, shown],
  );
  const picture = useMemo(
    (): Picture => ({
      tiles: (answer?.tiles ?? []).flatMap(({ member }, i) =>
        owners[member] && marks[member] && values?.[i]
          ? [{ owners: owners[member], marks: marks[member], values: values[i] }]
          : [],
      ),
      low: answer?.low ?? 0,
      high: answer?.high ?? 0,
      byCell: shown.source === "field",
      unordered: shown.source === "owner",
      outlines,
    }),
    [answer, owners, marks, values, shown, outlines],
  );
  if (answer === undefined) return null;

  const memberOf = (tile: number) => members[answer.tiles[tile]?.member ?? 0];
  const blockAt = ({ tile, cell }: Spot) => picture.tiles[tile]?.owners[cell] ?? 0;
  const pick = (member: MeshMember | undefined, block: number, adding = false) => {
    const rank = member?.ranks[block];
    if (member === undefined || rank === undefined) return;
    if (member.run !== null && member.run !== scope.subject) selectSubject(member.run);
    narrow({ lanes: [...new Set([...(adding ? scope.lanes : []), String(rank)])] });
  };
  const titles = answer.tiles.map(({ member, step }) => [members[member]?.name, step].filter(Boolean).join(" · "));
  const { low, high } = answer;
  const ranged = low !== null && high !== null && !picture.unordered;
  const legend: Key = { title: shown.label, ends: ranged ? [amount(low, shown), amount(high, shown)] : null };
  const save = () => {
    const snapshot = canvas.current?.snapshot();
    if (snapshot) savePng(snapshot.canvas, snapshot.columns, titles, legend);
  };

  const captions = picture.tiles.map((tile, i) => {
    const member = memberOf(i);
    const top = ranged && !picture.byCell ? highest(tile.values) : -1;
    return (
      <div key={i} className="mesh-caption" data-current={member?.run === scope.subject}>
        <strong className="clip">{titles[i]}</strong>
        {top >= 0 && (
          <button type="button" className="link clip" title="Select this rank" onClick={() => pick(member, top)}>
            highest: {amount(tile.values[top], shown)} on rank {member?.ranks[top]}
          </button>
        )}
      </div>
    );
  });
  const describe = (spot: Spot) => {
    const block = blockAt(spot);
    const rank = memberOf(spot.tile)?.ranks[block];
    const value = picture.tiles[spot.tile]?.values[picture.byCell ? spot.cell : block];
    return (
      <>
        {shown !== BARE && !picture.unordered && (
          <strong>
            {shown.label}: {amount(value, shown)}
          </strong>
        )}
        <div>
          {rank !== undefined && `block ${block} on rank ${rank} · `}cell {count(spot.cell + 1)}
        </div>
      </>
    );
  };
  const leftOut = facts.membersLeftOut + answer.tilesLeftOut;
  return (
    <>
      <Toolbar>
        <QuantityChoice quantities={quantities} leftOut={facts.seriesLeftOut} choice={choice} onChange={setChoice} />
        {members.length > 1 && (
          <select
            aria-label="Member"
            className="mesh-choice"
            value={only ?? ""}
            onChange={({ target }) => setOnly(target.value === "" ? null : Number(target.value))}
          >
            <option value="">All side by side</option>
            {members.map(({ name }, index) => (
              <option key={name} value={index}>
                {name}
              </option>
            ))}
          </select>
        )}
        <span className="grow" />
        {members.some(({ ranks }) => ranks.length > 0) && (
          <label className="muted mesh-check">
            <input type="checkbox" checked={outlines} onChange={() => setOutlines(!outlines)} /> Outlines
          </label>
        )}
        {shape.sphere && (
          <Segmented
            label="Projection"
            value={projection}
            options={[
              ["globe", "Globe"],
              ["map", "Map"],
            ]}
            onChange={setProjection}
          />
        )}
        <button type="button" className="button" onClick={save}>
          Save PNG
        </button>
      </Toolbar>
      <MeshCanvas
        ref={canvas}
        shape={triangles}
        sphere={shape.sphere}
        globe={projection === "globe"}
        {...{ cells, picture, captions, describe }}
        onPick={(spot, adding) => (spot ? pick(memberOf(spot.tile), blockAt(spot), adding) : narrow({ lanes: [] }))}
      />
      <footer className="mesh-legend">
        {legend.ends && (
          <>
            <span>{legend.ends[0]}</span>
            <i className="mesh-ramp" />
            <span>{legend.ends[1]}</span>
          </>
        )}
        {values?.some((tile) => tile.some(Number.isNaN)) && <span className="mesh-missing">missing</span>}
        {picks?.members.some(({ halo }) => halo !== "") && <span className="mesh-halo">halo of the selection</span>}
        <span className="grow" />
        <span className="muted clip">
          {plural(cells, "cell")}
          {leftOut > 0 && ` · no room for ${plural(leftOut, "more tile")}`}
        </span>
      </footer>
    </>
  );
}

function marksOf(owners: Float32Array, pick: MeshPick | undefined): Float32Array {
  const blocks = new Set(pick?.blocks);
  const marks = owners.map((block) => (blocks.has(block) ? 2 : 0));
  for (const cell of floatsOf(pick?.halo ?? "")) marks[cell] ||= 1;
  return marks;
}

/** The index of the highest value that is known, or -1. */
const highest = (values: Float32Array) =>
  values.reduce((top, value, i) => (value > (values[top] ?? -Infinity) ? i : top), -1);

function amount(value: number | undefined, { unit }: Quantity): string {
  if (value === undefined || Number.isNaN(value)) return "missing";
  return unit === "µs" ? duration(1000 * value) : `${decimal(value, Number.isInteger(value) ? 7 : 4)} ${unit}`.trim();
}
