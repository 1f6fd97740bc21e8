import type { Advice, Place, Site } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useSelect } from "../../dock/viewContext";
import { linesFocus, sameFocus, useScope, useSelection } from "../../state/selection";

/** In the background, it holds up no view: on a large binary without a profile, the first answer takes seconds. */
export function useAdvice(limit: number, place: Place | null = null, mode?: "background") {
  const scope = useScope();
  const { answer, asked } = useQuery("advice", { scope, place, limit }, mode);
  const isCurrent = asked?.scope.subject === scope.subject && JSON.stringify(asked?.place) === JSON.stringify(place);
  return isCurrent ? answer : undefined;
}

export const placeOf = ({ file, line }: Site): Place | null => (file === null || line === null ? null : { file, line });

export function focusOf(site: Site) {
  const place = placeOf(site);
  return place && linesFocus(place.file, place.line);
}

/** Selects the line of some advice, and tells whether it is selected. */
export function useSitePicking() {
  const select = useSelect();
  const { module, focus } = useSelection();
  return {
    pick: (site: Site) => focusOf(site) && select(focusOf(site), { module: site.module ?? module }),
    isPicked: (site: Site) => focus !== null && sameFocus(focus, focusOf(site)),
  };
}

export const keyOf = ({ id, symbol, summary }: Advice) => `${id} ${symbol} ${summary}`;

export const percent = (share: number) => `${(100 * share).toFixed(share < 0.095 ? 1 : 0)}%`;
