import { useMemo } from "react";
import type { ProfileAnswer, Scope, Weighing } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import type { Counting } from "../../state/counting";
import { useMeets } from "../../state/needs";
import { useScope } from "../../state/selection";
import { useSettings } from "../../state/settings";
import { type Column, columnsOf, type Reading } from "./measures";

/** What every view of cost goes by. It keeps its identity until the scope or the user's choice changes. */
export type Costs = Reading & {
  scope: Scope;
  profile: ProfileAnswer;
  columns: Column[];
  /** The column by which views sort and colour. */
  lead: Column;
  weighing: Weighing;
};

/** Null where there is no profile, and then nothing is asked. */
export function useCosts(): Costs | null {
  const scope = useScope();
  const counting = useSettings((settings) => settings.counting);
  const { answer, asked } = useQuery("profile", useMeets()("profile") ? { scope } : null);
  return useMemo(() => {
    const columns = answer ? columnsOf(counting.measures, answer) : [];
    const [lead] = columns;
    if (!answer || !asked || !lead) return null;
    const { inclusive, absolute } = counting;
    const weighing = { scope: asked.scope, event: lead.event, inclusive };
    return { scope: asked.scope, profile: answer, events: answer.events, columns, lead, weighing, inclusive, absolute };
  }, [answer, asked, counting]);
}

export const changeCounting = (change: Partial<Counting>) =>
  useSettings.setState(({ counting }) => ({ counting: { ...counting, ...change } }));
