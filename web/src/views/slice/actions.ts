import { ask } from "../../api/client";
import type { SourceAnswer } from "../../api/generated";
import { openView } from "../../dock/store";
import { currentSelection, select, useSelectionStore } from "../../state/selection";
import { clearSlice, type Slice, useSlice } from "../../state/slice";

export const directions: [Slice["direction"], string][] = [
  ["backward", "Backward"],
  ["forward", "Forward"],
];

export const canSlice = ({ language }: SourceAnswer) => language === "c" || language === "cpp";

export const sliceLabel = ({ direction, name }: Slice) =>
  `${direction === "forward" ? "Forward" : "Backward"} slice of ${name}`;

/** It is selected only once it is known to exist, so that a name which is no variable troubles no other view. */
export function startSlice(slice: Slice) {
  const { scope, serial } = useSelectionStore.getState();
  useSlice.setState({ slice });
  openView("slice");
  ask("slice-marks", { subject: scope.subject, slice, file: slice.file }).then(
    () => useSelectionStore.getState().serial === serial && select({ focus: slice }),
    () => {}, // The Slice view says why.
  );
}

export function endSlice() {
  clearSlice();
  if (currentSelection().focus?.kind === "slice") select({ focus: null });
}
