import { useEffect, useState } from "react";
import { useQuery } from "../../api/useQuery";
import { correctSelection } from "../../state/history";
import { useMeets } from "../../state/needs";
import { poppedView } from "../../state/popOut";
import { currentSelection, useScope } from "../../state/selection";
import { useSettings } from "../../state/settings";
import { parseLink } from "../../state/url";
import { useWorkspace } from "../../state/workspace";
import { columnsOf } from "./measures";

/**
 * Selects a profile's hottest loop, if the link has no selection; one whose source is here goes before the others.
 * Returns true until that is decided.
 */
export function useOpening(): boolean {
  const [link] = useState(() => parseLink(location.hash));
  const [decided, setDecided] = useState(link.focus !== null || poppedView !== null);
  const scope = useScope();
  const meets = useMeets();
  // Two subjects open on what changed between them.
  const profiled = meets("profile") && !meets("two");
  const wanted = !decided && profiled && scope.subject !== null;
  const profile = useQuery("profile", wanted ? { scope } : null);
  const [lead] = profile.answer ? columnsOf(useSettings.getState().counting.measures, profile.answer) : [];
  const hottest = useQuery("hottest-loops", lead ? { scope, event: lead.event } : null);

  const loaded = useWorkspace((state) => state.workspace !== null);
  const ready = loaded && scope.subject !== null && !profile.pending && !hottest.pending;
  useEffect(() => {
    if (decided || !ready) return;
    const sites = hottest.answer?.loops.map(({ site }) => site).filter(({ image }) => (link.module ?? image) === image);
    const site = sites?.find(({ text }) => text !== null) ?? sites?.[0];
    if (site && currentSelection().focus === null) correctSelection({ module: site.image, focus: site.focus });
    setDecided(true);
  });
  return !decided && profiled;
}
