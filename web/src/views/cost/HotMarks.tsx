import { heat } from "../../ui/colours";
import { level, percent } from "./measures";

/** `at` runs from 0 to 1 along the scroll bar. */
export type HotMark = { at: number; share: number; label: string; go(): void };

/** A mark of less than this share of the hottest would only blur the others. */
const FAINTEST = 0.01;

/** Paints the scroll bar at the right edge of its parent. A mark's tab, left of the bar, leads to the spot. */
export function HotMarks({ marks, maxHeight }: { marks: HotMark[]; maxHeight?: number }) {
  const ascending = marks.toSorted((a, b) => a.share - b.share);
  const least = FAINTEST * (ascending.at(-1)?.share ?? 0);
  return (
    <div className="hot-marks" style={{ maxHeight }}>
      {ascending.map(
        ({ at, share, label, go }) =>
          share > least && (
            <button
              key={at}
              type="button"
              tabIndex={-1}
              title={`${percent(share)} at ${label}`}
              style={{ top: `calc(${at} * (100% - 4px))`, color: heat(level(share)) }}
              onClick={go}
            />
          ),
      )}
    </div>
  );
}
