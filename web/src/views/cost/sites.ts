import { useMemo } from "react";
import type { CostSite, Focus } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useSelect } from "../../dock/viewContext";
import { notify } from "../../state/notice";
import { sameFocus, useSelection } from "../../state/selection";
import { useWorkspace } from "../../state/workspace";
import { functionColour } from "../../ui/colours";
import { shortPlace } from "../../ui/format";

export type Marking = (site: CostSite) => "whole" | "part" | "none";

export function labelOf({ kind, name, place }: CostSite): string {
  if (kind !== "loop") return name.brief;
  return place ? `loop at ${shortPlace(place)}` : `loop in ${name.brief}`;
}

/** Selects a site, in whichever module it lies. */
export function usePickSite(): (site: CostSite) => void {
  const select = useSelect();
  return ({ focus, image }) => {
    if (focus !== null) select(focus, { module: image });
    else notify(`There is no code to show for this part of ${image}.`);
  };
}

const symbolOf = (focus: Focus | null) => (focus && "anchor" in focus ? focus.anchor.symbol : null);

/** Quick to refuse, as it is asked of every frame of a flame graph. */
const isSame = (a: Focus | null, b: Focus | null) => symbolOf(a) === symbolOf(b) && sameFocus(a, b);

/** Whether a site is selected, or holds the selection. It needs only the answer that the top bar has asked for. */
export function useMarking(): { marking: Marking; ready: boolean } {
  const selection = useSelection();
  const { module, focus } = selection;
  const analysed = useWorkspace((state) => state.analysed === module);
  const { answer, pending } = useQuery("selection", focus && analysed ? { selection } : null);
  const resolved = pending ? undefined : answer;
  const marking = useMemo<Marking>(
    () => (site) => {
      if (focus === null || site.focus === null || site.image !== module) return "none";
      if (isSame(site.focus, focus)) return "whole";
      const { place } = site;
      if (place !== null && (site.kind === "loop" || site.kind === "line")) {
        if (focus.kind === "lines") {
          return place.file === focus.file && place.line >= focus.first && place.line <= focus.last ? "whole" : "none";
        }
        return place.file === resolved?.place?.file && place.line === resolved.place.line ? "part" : "none";
      }
      return resolved?.stack.some((frame) => isSame(frame.focus, site.focus)) ? "part" : "none";
    },
    [module, focus, resolved],
  );
  return { marking, ready: !pending };
}

/** Loops are amber and vector loops green, as everywhere, and code without a name is grey. */
export function colourOf(site: CostSite | undefined, dark: boolean): string {
  if (site === undefined || site.name.text.startsWith("[")) return dark ? "#3b404a" : "#dcdfe4";
  if (site.kind !== "loop") return functionColour(site.name.brief, dark);
  if (site.vectorBits !== 0) return dark ? "#12704f" : "#74d3a6";
  return dark ? "#8a5a0c" : "#f5b94f";
}
