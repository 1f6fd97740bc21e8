import type { ReactNode } from "react";
import type { Point, Size } from "./graph/camera";

const GAP = 14;

/** Beside the pointer over a canvas, on the side that has more room. Its parent is positioned. */
export function Tooltip({ at, room, children }: { at: Point; room: Size; children: ReactNode }) {
  const across = at.x < room.width / 2 ? { left: at.x + GAP } : { right: room.width - at.x + GAP };
  const down = at.y < room.height / 2 ? { top: at.y + GAP } : { bottom: room.height - at.y + GAP / 2 };
  return (
    <div className="tooltip" role="tooltip" style={{ ...across, ...down }}>
      {children}
    </div>
  );
}
