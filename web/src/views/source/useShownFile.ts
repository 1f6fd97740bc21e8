import { useState } from "react";
import { prefetch } from "../../api/answers";
import { useForesight } from "../../api/foresight";
import type { SelectionAnswer } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useIsOrigin } from "../../dock/viewContext";
import { useSelection, useSelectionStore } from "../../state/selection";

/** Which file the Source view shows: the one the user chose, until a selection made elsewhere leads to another. */
export function useShownFile(startFile: string | null) {
  const selection = useSelection();
  const { focus } = selection;
  const serial = useSelectionStore((state) => state.serial);
  const isOrigin = useIsOrigin();
  const [shown, setShown] = useState({ file: startFile, serial: -1 });
  const resolved = useQuery("selection", focus && { selection });

  useForesight(
    "selection",
    (selection) => ({ selection }),
    (answer, selection, isOrigin) => {
      const { module, focus } = selection;
      const followed = isOrigin ? shown.file : fileFor(answer, focus?.kind === "code", shown.file);
      const file = focus?.kind === "lines" ? focus.file : (followed ?? shown.file);
      if (file === null) return;
      prefetch("source", { module, file });
      if (module !== "") prefetch("source-marks", { selection, file });
    },
  );

  const follow = (): string | null | "undecided" => {
    if (focus?.kind === "lines" || focus?.kind === "slice") return focus.file;
    if (focus === null || isOrigin) return shown.file;
    return resolved.pending ? "undecided" : (fileFor(resolved.answer, focus.kind === "code", shown.file) ?? shown.file);
  };
  const next = shown.serial === serial ? "undecided" : follow();
  if (next !== "undecided") setShown({ file: next, serial });

  const decided = next !== "undecided" || shown.serial === serial;
  return {
    // Until the first selection is placed there is nothing worth loading.
    file: next !== "undecided" ? next : shown.serial < 0 ? null : shown.file,
    decided,
    resolved,
    open: (file: string) => setShown({ file, serial }),
  };
}

/** Picked instructions are shown in the current file if they lead there, so that stepping through them is calm. */
function fileFor(answer: SelectionAnswer | undefined, mayStay: boolean, current: string | null) {
  const files = [...(answer?.files ?? []), ...(answer?.stack.flatMap(({ place }) => place ?? []) ?? [])];
  if (mayStay && files.some(({ file }) => file === current)) return current;
  return answer?.place?.file ?? answer?.files[0]?.file;
}
