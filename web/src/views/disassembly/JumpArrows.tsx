import { useMemo } from "react";
import type { Arrow } from "../../api/generated";
import { classes } from "../../ui/format";
import { ROW_HEIGHT } from "../../ui/listModel";
import type { PlacedRow } from "../../ui/Sheet";
import { assignLanes } from "./lanes";

const LANES = 8;
const LANE_WIDTH = 5;
/** As `--arrows` in disassembly.css. */
const WIDTH = 54;

type JumpArrowsProps = { arrows: Arrow[]; placed: PlacedRow<unknown>[]; pointed: number | null };

/** Draws the jumps that start or end in sight. Those that only pass would fill the lanes and tell nothing. */
export function JumpArrows({ arrows, placed, pointed }: JumpArrowsProps) {
  const first = placed[0]?.index ?? 0;
  const last = first + placed.length - 1;
  const laned = useMemo(() => {
    const inSight = (row: number) => row >= first && row <= last;
    return assignLanes(
      arrows.filter((arrow) => inSight(arrow.from) || inSight(arrow.to)),
      LANES,
    );
  }, [arrows, first, last]);

  const bottom = (placed.at(-1)?.y ?? 0) + (placed.at(-1)?.height ?? 0);
  const yOf = (row: number) => {
    const at = placed[row - first];
    if (at === undefined) return row < first ? -ROW_HEIGHT : bottom + ROW_HEIGHT;
    return at.y + at.height - ROW_HEIGHT / 2 + 0.5;
  };
  return (
    <svg className="jump-arrows" width={WIDTH} height={bottom} aria-hidden="true">
      {laned.map(({ from, to, lane }) => {
        const x = WIDTH - 11.5 - lane * LANE_WIDTH;
        const tip = WIDTH - 2;
        return (
          <path
            key={`${from} ${to}`}
            className={classes(to <= from && "backward", (from === pointed || to === pointed) && "pointed")}
            d={`M${tip} ${yOf(from)}H${x}V${yOf(to)}H${tip}m-3.5-3 3.5 3-3.5 3`}
          />
        );
      })}
    </svg>
  );
}
