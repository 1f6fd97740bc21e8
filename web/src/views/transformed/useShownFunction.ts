import { useState } from "react";
import { useIsOrigin } from "../../dock/viewContext";
import { useSelection, useSelectionStore } from "../../state/selection";
import { usePagedList } from "../../ui/pagedList";

/** The statements of the function that holds the selection. One made in this view keeps it on its function. */
export function useShownFunction(startRow: number) {
  const selection = useSelection();
  const serial = useSelectionStore((state) => state.serial);
  const isOrigin = useIsOrigin();
  const [latest, setLatest] = useState(startRow);
  const [kept, setKept] = useState({ serial, shown: startRow, stay: false });
  const wish = kept.serial === serial ? kept : { serial, shown: latest, stay: isOrigin };
  if (wish !== kept) setKept(wish);

  const list = usePagedList("transformed", { selection, shown: wish.shown, stay: wish.stay });
  const answered = list.answer?.function?.row ?? latest;
  if (answered !== latest) setLatest(answered);
  return { list, show: (row: number) => setKept({ serial, shown: row, stay: true }) };
}
