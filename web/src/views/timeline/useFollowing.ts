import { useLayoutEffect, useRef, useState } from "react";
import type { EventAnswer, TimelineAnswer } from "../../api/generated";
import { type Picked, sameEvent, usePickedStore } from "../../state/picked";
import { useScope, useSelectionStore } from "../../state/selection";
import { type Sight, xOf } from "../../ui/time/sight";
import { framing, lengthOf, showing } from "../../ui/time/span";

/** An event narrower than this is zoomed to, when the user asks to be taken there. */
const LEAST_PIXELS = 80;

/**
 * Brings events and lanes that were picked elsewhere into sight. `answer` is given only while it is up to date. The
 * view calls the result after it has picked lanes itself.
 */
export function useFollowing(
  sight: Sight,
  answer: TimelineAnswer | undefined,
  details: EventAnswer | undefined,
  open: (keys: string[]) => void,
  setCursor: (y: number) => void,
) {
  const picked = usePickedStore();
  const { lanes } = useScope();
  const [approached, setApproached] = useState<Picked | null>(null);
  const reached = useRef<{ picked: Picked | null; lanes: string[] }>({ picked: null, lanes: [] });

  const scroll = (y: number | null, rowHeight: number) => {
    if (y === null) return;
    setCursor(y);
    if (y < sight.top || y + rowHeight > sight.top + sight.height) sight.scrollTo(y - sight.height / 3);
  };
  useLayoutEffect(() => {
    if (answer === undefined) return;
    if (reached.current.lanes !== lanes) scroll(answer.countedY, answer.rowHeight);
    reached.current.lanes = lanes;
    if (picked.approach === "stay" || details === undefined || !sameEvent(details.event, picked.event)) return;
    if (approached !== picked) {
      setApproached(picked);
      open(details.groups);
      const tiny = xOf(sight, details.end) - xOf(sight, details.start) < LEAST_PIXELS && lengthOf(details) > 0;
      sight.move((span) => (picked.approach === "frame" && tiny ? framing(details) : showing(span, details)));
    } else if (reached.current.picked !== picked) {
      reached.current.picked = picked;
      scroll(answer.pickedY, answer.rowHeight);
    }
  });
  return () => {
    reached.current.lanes = useSelectionStore.getState().scope.lanes;
  };
}
