import { useEffect, useMemo, useRef, useState } from "react";
import type { CostSite, FlameAnswer, FlameFrame } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useReveal } from "../../dock/viewContext";
import { Empty, IconButton, SearchBox, Segmented, Toolbar } from "../../ui/controls";
import { FlameGraph, type FlameHandle, flameKeys } from "../../ui/flame/FlameGraph";
import type { Flame } from "../../ui/flame/layout";
import { shortPlace } from "../../ui/format";
import { useScopedState } from "../../ui/graph/parts";
import { CostDetails } from "../cost/cells";
import { EventChooser } from "../cost/EventChooser";
import { amount, percent } from "../cost/measures";
import { NoSamples, StacksFlag } from "../cost/notices";
import { colourOf, labelOf, useMarking, usePickSite } from "../cost/sites";
import { type Costs, useCosts } from "../cost/useCosts";
import type { ViewDefinition } from "../registry";

export const flameView: ViewDefinition = {
  id: "flame",
  title: "Flame graph",
  purpose: "The cost of each call path, with inlined calls and loops",
  component: FlameView,
  needs: "profile",
  beside: ["hot-spots", "samples", "overview"],
  keys: flameKeys,
};

/** A key is the ids of the frames that lead to it, each after a dot. */
type Frame = Flame & Pick<FlameFrame, "spent" | "matches"> & { site: CostSite | undefined };

function framesOf({ frames, sites }: FlameAnswer): Frame[] {
  const keys: string[] = [];
  return frames.map(({ id, site: index, ...frame }) => {
    const site = sites[index ?? -1];
    const key = frame.depth === 0 ? "" : `${keys[frame.depth - 1]}.${id}`;
    keys[frame.depth] = key;
    return { ...frame, key, site, label: site ? labelOf(site) : "all" };
  });
}

function FlameView() {
  const costs = useCosts();
  return costs && <Graph costs={costs} />;
}

function Graph({ costs }: { costs: Costs }) {
  const { scope, lead } = costs;
  const [inverted, setInverted] = useState(false);
  const [search, setSearch] = useState("");
  const [zoom, setZoom] = useScopedState<string | null>(inverted, null);
  const path = zoom?.split(".").slice(1).map(Number) ?? [];
  const { answer, asked, pending } = useQuery("flame", { scope, event: lead.event, inverted, zoom: path, search });
  const frames = useMemo(() => (answer ? framesOf(answer) : []), [answer]);
  // Another scope or event may lack the frame, and the answer is then about the nearest caller.
  const shownZoom = frames.findLast(({ key }) => `${zoom ?? ""}.`.startsWith(`${key}.`))?.key ?? null;
  const pick = usePickSite();

  const { marking, ready } = useMarking();
  const selected = useMemo(() => {
    const marked = (how: string) => frames.filter(({ site }) => site && marking(site) === how);
    const whole = marked("whole");
    return new Set(whole.length > 0 ? whole : marked("part"));
  }, [frames, marking]);
  const graph = useRef<FlameHandle<Frame>>(null);
  useReveal(ready && !pending, () => graph.current?.reveal((frame) => selected.has(frame)));
  useEffect(() => graph.current?.reveal(({ matches }) => matches), [asked?.search]);

  const event = costs.events[lead.event];
  const total = event?.total ?? 0;
  return (
    <>
      <Toolbar>
        <Segmented
          label="Start from"
          value={inverted ? "inverted" : "top-down"}
          options={[
            ["top-down", "Top-down"],
            ["inverted", "Inverted"],
          ]}
          onChange={(order) => setInverted(order === "inverted")}
        />
        <SearchBox label="Search frames" value={search} onChange={setSearch} />
        {asked?.search.trim() && <span className="number">{percent((answer?.matched ?? 0) / (total || 1))} match</span>}
        {answer?.cut && (
          <span className="badge" title="Only the widest frames are drawn. Zoom in to see the others.">
            cut
          </span>
        )}
        <StacksFlag costs={costs} />
        <EventChooser costs={costs} />
        <span className="number" title="The whole width, before any zoom">
          {event && amount(event, total)}
        </span>
        <IconButton icon="maximize" label="Show the whole" disabled={zoom === null} onClick={() => setZoom(null)} />
      </Toolbar>
      {total === 0 ? (
        <NoSamples costs={costs} />
      ) : frames.length === 0 ? (
        <Empty title="Reading the code that was sampled" />
      ) : (
        <FlameGraph
          key={String(asked?.inverted)}
          ref={graph}
          label="Flame graph"
          frames={frames}
          colour={({ site }, dark) => colourOf(site, dark)}
          tooltip={(frame) => <Details frame={frame} costs={costs} />}
          zoom={shownZoom}
          onZoom={setZoom}
          onPick={({ site }) => site && pick(site)}
          selected={(frame) => selected.has(frame)}
          italic={({ site }) => site?.kind === "inlined"}
          matches={asked?.search.trim() ? ({ matches }) => matches : undefined}
        />
      )}
    </>
  );
}

function Details({ frame: { site, spent, label }, costs }: { frame: Frame; costs: Costs }) {
  const isLoop = site?.kind === "loop";
  const facts = site && [
    site.kind === "inlined" && "inlined",
    isLoop && `${site.vectorBits === 0 ? "not vectorized" : "vectorized"}, in ${site.name.brief}`,
    !isLoop && site.place && shortPlace(site.place),
    site.image,
    site.focus === null && "its code is not here",
  ];
  return (
    <>
      <strong className="mono">{site && !isLoop ? site.name.text : label}</strong>
      {site?.text && <div className="mono">{site.text.trim()}</div>}
      <div className="muted">{facts?.filter(Boolean).join(" · ")}</div>
      <CostDetails spent={spent} costs={costs} />
    </>
  );
}
