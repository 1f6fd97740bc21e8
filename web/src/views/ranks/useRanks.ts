import { useMemo } from "react";
import { useQuery } from "../../api/useQuery";
import { narrow, useScope } from "../../state/selection";
import { useChosenSeries } from "../../state/series";
import { lanesOf, ranksOf } from "./lanes";

/** The request for the chosen series. Lanes don't narrow it: the picked ranks are marked among the others. */
export function useSeriesRequest() {
  const { subject, window } = useScope();
  return { subject, window, series: useChosenSeries() };
}

export type Picking = {
  hosts: (string | null)[];
  picked: Set<number>;
  /** Picks only these, or none if they were the only ones. Adding toggles them and keeps the others. */
  pick(ranks: number[], adding?: boolean): void;
};

export function usePicking(): Picking {
  const { subject, lanes } = useScope();
  const facts = useQuery("rank-facts", { subject }).answer;
  return useMemo(() => {
    const hosts = facts?.hosts ?? [];
    const picked = ranksOf(lanes, facts?.ranks ?? 0, hosts);
    const pick = (ranks: number[], adding = false) => {
      const had = ranks.every((rank) => picked.has(rank));
      const given = new Set(ranks);
      const others = [...picked].filter((rank) => !given.has(rank));
      if (adding) narrow({ lanes: lanesOf(had ? others : [...others, ...ranks]) });
      else narrow({ lanes: lanesOf(had && others.length === 0 ? [] : ranks) });
    };
    return { hosts, picked, pick };
  }, [facts, lanes]);
}
