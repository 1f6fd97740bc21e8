import { type KeyboardEvent, type PointerEvent, type ReactNode, useCallback, useMemo, useRef, useState } from "react";
import type { CityAnswer, CityFinding } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useReveal } from "../../dock/viewContext";
import { useCitySettings } from "../../state/city";
import { useScope, useSelection } from "../../state/selection";
import { useIsDark } from "../../ui/colours";
import { IconButton, SearchBox, Segmented, Toolbar } from "../../ui/controls";
import { plural } from "../../ui/format";
import { holds, type Point } from "../../ui/graph/camera";
import { pointIn } from "../../ui/graph/useGestures";
import { Tooltip } from "../../ui/Tooltip";
import { percent } from "../cost/measures";
import { bundle } from "./bundles";
import { CallFilter, Channel, FindingFilter } from "./Controls";
import { Layers } from "./Layers";
import { type Ground, layOut, type Plan } from "./layout";
import { MatchList, search } from "./Search";
import { Outlines, Signs } from "./Signs";
import { amountOf, buildingsOf, type Columns, levelOf, ranked } from "./scene";
import { useCamera } from "./useCamera";
import { useCalls, usePick } from "./useCity";

/** So many of the buildings with the strongest colour are named at any zoom. */
const LANDMARKS = 5;
const MOST_OUTLINES = 300;
const NONE: number[] = [];

export function CityMap({ city, plan, columns }: { city: CityAnswer; plan: Plan; columns: Columns }) {
  const root = useRef<HTMLDivElement>(null);
  const form = useCitySettings((settings) => settings.form);
  const shownFindings = useCitySettings((settings) => settings.findings);
  const [lacksWebGl, setLacksWebGl] = useState(false);
  const onNoWebGl = useCallback(() => setLacksWebGl(true), []);
  const flat = form === "flat" || lacksWebGl;
  const { lens, moving, flyTo, goHome, gestures } = useCamera(root, flat);

  const dark = useIsDark();
  const layout = useMemo(() => layOut(plan, columns.footprint.values), [plan, columns.footprint]);
  const buildings = useMemo(() => buildingsOf(layout, columns, flat), [layout, columns, flat, dark]);
  const order = useMemo(() => ranked(columns.colour), [columns.colour]);
  const calls = useCalls();
  const arcs = useMemo(() => bundle(calls?.rows ?? [], layout.cities), [calls, layout]);
  const folders = useMemo(
    () => [...new Set(layout.grounds.map(({ path }) => path))].filter((it) => it.endsWith("/")).sort(),
    [layout],
  );

  const selection = useSelection();
  const lit = useQuery("city-selected", { subject: useScope().subject, selection });
  const selected = lit.answer?.buildings ?? NONE;
  const selectedCity = layout.cities[lit.answer?.file ?? -1];
  const selectedBlock = buildings[selected[0] ?? -1] ?? (selectedCity && { ...selectedCity, rise: 0 });
  useReveal(!lit.pending && lens.size.width > 0, () => {
    if (selectedBlock && !lens.shows(lens.roofOf(selectedBlock))) flyTo(lens.framing(selectedBlock));
  });
  const labelled = useMemo(() => {
    const strongest = order.slice(0, LANDMARKS).filter((it) => Math.abs(levelOf(columns.colour, it)) > 0);
    const findings = city.findings.filter(({ kind }) => shownFindings === "" || shownFindings === kind);
    const landmarks = [...new Set([...selected.slice(0, LANDMARKS), ...strongest])];
    return { layout, buildings, names: plan.names, findings, landmarks };
  }, [layout, buildings, plan, city, shownFindings, selected, order, columns.colour]);

  const pick = usePick();
  const onBuilding = useCallback((building: number) => pick({ building, file: -1, line: 0 }), [pick]);
  const onFinding = useCallback(({ file, line }: CityFinding) => pick({ building: -1, file, line }), [pick]);
  const onGround = (ground: Ground) => {
    flyTo(lens.framing({ ...ground, rise: 0 }, 0.8));
    if (ground.kind === "city") pick({ building: -1, file: layout.cities.indexOf(ground), line: 0 });
  };
  const visit = (building: number, closely: boolean) => {
    const block = buildings[building];
    if (block === undefined) return;
    if (closely) flyTo(lens.approaching(block, buildings));
    else if (!lens.shows(lens.roofOf(block))) flyTo(lens.framing(block));
    onBuilding(building);
  };

  const [{ text, current }, setSearch] = useState({ text: "", current: -1 });
  const found = useMemo(() => search(text, plan, layout, order), [text, plan, layout, order]);
  const choose = (index: number) => {
    const target = found[index]?.target;
    setSearch({ text, current: index });
    if (typeof target === "number") visit(target, true);
    else if (target) onGround(target);
  };
  const step = (by: 1 | -1) => {
    const after = (at: number, count: number) => (Math.max(at, by > 0 ? -1 : 0) + by + count) % count;
    if (found.length > 0) choose(after(current, found.length));
    else visit(order[after(order.indexOf(selected[0] ?? -1), order.length)] ?? -1, false);
  };
  const setFlat = (wanted: boolean) => useCitySettings.setState({ form: wanted ? "flat" : "" });
  const flyToSelection = () =>
    selectedBlock &&
    flyTo(selected.length > 0 ? lens.approaching(selectedBlock, buildings) : lens.framing(selectedBlock, 0.8));
  const onKeyDown = (event: KeyboardEvent) => {
    const own: Record<string, () => void> = {
      n: () => step(1),
      p: () => step(-1),
      f: flyToSelection,
      t: () => setFlat(!flat),
      Escape: () => setSearch({ text: "", current: -1 }),
    };
    const action = own[event.key] ?? gestures.actionOf(event);
    if (action === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };

  const [pointer, setPointer] = useState<Point | null>(null);
  const pointed = (event: PointerEvent<HTMLElement>) =>
    (event.target as Element).closest("button") ? null : pointIn(event.currentTarget, event);
  const thingAt = (at: Point) => {
    const building = lens.hit(buildings, at);
    const foot = lens.unproject(at);
    return building >= 0 ? building : layout.grounds.findLast((it) => it.kind !== "shelf" && holds(it, foot));
  };
  const hovered = pointer === null || moving ? undefined : thingAt(pointer);
  const onPointerUp = (event: PointerEvent<HTMLElement>) => {
    const at = gestures.release() && event.button === 0 ? pointed(event) : null;
    const thing = at === null ? undefined : thingAt(at);
    if (typeof thing === "number") onBuilding(thing);
    else if (thing?.kind === "city") pick({ building: -1, file: layout.cities.indexOf(thing), line: 0 });
  };
  const onDoubleClick = () => {
    if (typeof hovered === "number") visit(hovered, true);
    else if (hovered) onGround(hovered);
  };

  const blockOf = (thing: Ground | number | undefined) =>
    typeof thing === "number" ? buildings[thing] : thing && { ...thing, rise: 0 };
  const outlined = {
    match: found.slice(0, MOST_OUTLINES).map(({ target }) => target),
    file: [selectedCity],
    selected,
    hover: [hovered],
  };
  return (
    <>
      <Toolbar>
        <SearchBox
          label="Find a function, file or folder"
          value={text}
          onChange={(typed) => setSearch({ text: typed, current: -1 })}
          onEnter={() => choose(0)}
        />
        <span
          className="muted clip"
          title={lacksWebGl ? "This browser has no WebGL 2, so the city is flat." : undefined}
        >
          {plural(plan.names.length, "function")} in {plural(plan.files.length, "file")}, from the {city.basis}
          {lacksWebGl && " · no WebGL 2"}
        </span>
        {!lacksWebGl && (
          <Segmented
            label="Form"
            value={flat ? "flat" : "city"}
            options={[
              ["city", "City"],
              ["flat", "Treemap"],
            ]}
            onChange={(chosen) => setFlat(chosen === "flat")}
          />
        )}
        <IconButton icon="target" label="Fly to the selection" disabled={!selectedBlock} onClick={flyToSelection} />
        <IconButton icon="maximize" label="Show the whole city" onClick={goHome} />
      </Toolbar>
      <div className="city">
        <div
          ref={root}
          className="city-map"
          role="application"
          aria-label={flat ? "The treemap" : "The city"}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the keys move the camera
          tabIndex={0}
          data-main
          onPointerDown={gestures.press}
          onPointerMove={(event) => setPointer(gestures.drag(event) ? null : pointed(event))}
          onPointerLeave={() => setPointer(null)}
          onPointerCancel={gestures.release}
          onContextMenu={(event) => event.preventDefault()}
          onMouseDown={(event) => {
            event.preventDefault(); // A label that had the keyboard would lose it as the camera moves.
            event.currentTarget.focus();
          }}
          {...{ onPointerUp, onKeyDown, onDoubleClick }}
        >
          {lens.size.width > 0 && (
            <>
              <Layers grounds={layout.grounds} {...{ lens, moving, buildings, arcs, onNoWebGl }} />
              <svg className="city-outlines" aria-hidden="true">
                {(["match", "file", "selected", "hover"] as const).map((kind) => (
                  <Outlines key={kind} kind={kind} blocks={outlined[kind].map(blockOf)} lens={lens} />
                ))}
              </svg>
              <Signs {...{ labelled, lens, selected, onBuilding, onGround, onFinding }} />
            </>
          )}
          {pointer && hovered !== undefined && (
            <Tooltip at={pointer} room={lens.size}>
              {typeof hovered === "number" ? describe(hovered, city, plan, columns) : hovered.path || hovered.name}
            </Tooltip>
          )}
        </div>
        {text.trim() !== "" && (current < 0 || found.length > 1) && (
          <MatchList found={found} current={current} onChoose={choose} />
        )}
      </div>
      <footer className="city-legend">
        <Channel name="colour" label="Colour" column={columns.colour} metrics={city.metrics} />
        {!flat && <Channel name="height" label="Height" column={columns.height} metrics={city.metrics} />}
        <Channel name="footprint" label="Footprint" column={columns.footprint} metrics={city.metrics} />
        <CallFilter calls={arcs} totals={calls} folders={folders} />
        <FindingFilter findings={city.findings} />
      </footer>
    </>
  );
}

function describe(building: number, city: CityAnswer, plan: Plan, columns: Columns): ReactNode {
  const line = plan.lines[building];
  const distinct = new Map(Object.values(columns).map((column) => [column.metric.key, column]));
  return (
    <>
      <strong>{plan.names[building]}</strong>
      <div className="muted">
        {plan.files[plan.fileOf[building] ?? 0]}
        {line ? `:${line}` : ""}
      </div>
      {[...distinct.values()].map(({ metric, values, whole }) => {
        const value = values[building];
        return (
          <div key={metric.key}>
            {metric.label}: {amountOf({ ...metric, noun: "" }, value)}
            {whole && value ? ` (${percent(value / whole)})` : ""}
          </div>
        );
      })}
      {city.findings
        .filter((finding) => finding.building === building)
        .map(({ kind, message }) => (
          <div key={kind}>{message}</div>
        ))}
    </>
  );
}
