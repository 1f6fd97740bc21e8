import { useEffect, useMemo, useState } from "react";
import type { CityAnswer, CityMetric, Queries } from "../../api/generated";
import { floatsOf } from "../../api/packed";
import { useQuery } from "../../api/useQuery";
import { useSteadyQuery } from "../../api/useSteadyQuery";
import { useSelect } from "../../dock/viewContext";
import { useCitySettings } from "../../state/city";
import { useCompared } from "../../state/compared";
import { useScope, useSelection, wholeOf } from "../../state/selection";
import { type Column, type Columns, columnOf } from "./scene";

export const callKinds = ["direct", "template", "instance", "dependent", "virtual", "indirect"] as const;
/** The first is the default. */
export const MOST_CALLS = [40, 10, 200, 1000];

/** The three metrics that are chosen. Where none is, towers show the time if it was measured, and else complexity. */
export function useColumns({ metrics }: CityAnswer): Columns | null {
  const settings = useCitySettings();
  const firstOf = (...keys: string[]) => keys.flatMap((key) => metrics.filter((it) => it.key === key))[0] ?? metrics[0];
  const timed = metrics.find(({ basis }) => basis === "measured")?.key ?? "";
  const height = useColumn(firstOf(settings.height, timed, "complexity"));
  const footprint = useColumn(firstOf(settings.footprint, "lines"));
  const colour = useColumn(firstOf(settings.colour, `change:${timed}`, timed, "change:instructions", "nesting"));
  return useMemo(() => height && footprint && colour && { height, footprint, colour }, [height, footprint, colour]);
}

function useColumn(wanted: CityMetric | undefined): Column | null {
  const scope = useScope();
  const compared = useCompared();
  const counted = wanted?.basis === "measured" ? scope : wholeOf(scope.subject);
  const { answer } = useSteadyQuery("city-values", wanted ? { scope: counted, metric: wanted.key, compared } : null);
  return useMemo(() => (answer ? columnOf(answer.metric, floatsOf(answer.values), answer.whole) : null), [answer]);
}

export function useCalls() {
  const { subject } = useScope();
  const selection = useSelection();
  const { calls, kind, most, folder } = useCitySettings();
  const ends = (["from", "to"] as const).find((it) => it === calls) ?? "file";
  const request = {
    subject,
    selection: calls === "all" || (calls === "" && selection.focus === null) ? null : selection,
    ends,
    kind: callKinds.find((it) => it === kind) ?? null,
    folder,
    most: MOST_CALLS.find((it) => String(it) === most) ?? MOST_CALLS[0] ?? 0,
  } as const;
  return useQuery("city-calls", calls === "none" ? null : request).answer;
}

type Target = Omit<Queries["city-pick"]["request"], "subject">;

/** Selects a building, or else a line of a file. */
export function usePick(): (target: Target) => void {
  const { subject } = useScope();
  const select = useSelect();
  const [target, setTarget] = useState<Target | null>(null);
  const { answer, pending, failed } = useQuery("city-pick", target && { subject, ...target });
  useEffect(() => {
    if (target === null || pending || failed || answer === undefined) return;
    select(answer.focus, { module: answer.module });
    setTarget(null);
  }, [target, pending, failed, answer, select]);
  return setTarget;
}
