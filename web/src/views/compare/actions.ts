import { comparePreset } from "../../dock/presets";
import { arrange, useLayout } from "../../dock/store";
import { useCompared } from "../../state/compared";
import { notify } from "../../state/notice";
import { currentSelection } from "../../state/selection";

const PINNED_LAYOUT = "(40_(58_source,42_side-by-side),60_(34_aligned-source,66_aligned-assembly))";

/** Shows the Compare preset for two subjects of the workspace. */
export function openDiff(old: string, next: string) {
  useCompared.setState({ old, new: next, pinned: null });
  arrange(comparePreset.layout);
}

export function pinSelection() {
  const pinned = currentSelection();
  if (pinned.focus === null) return notify("Select a function, a loop or some lines first.");
  useCompared.setState({ pinned });
  if (!useLayout.getState().layout.includes("side-by-side")) arrange(PINNED_LAYOUT);
}

export const unpin = () => useCompared.setState({ pinned: null });
