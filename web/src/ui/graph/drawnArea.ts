// Of a graph, only what is in sight or nearly so exists in the page.
import { createContext, useContext, useMemo } from "react";
import { type Box, type Camera, overlap, sight } from "./camera";

/** The area grows in such steps, so that most frames of a pan draw nothing anew. */
const STEP = 32;
/** For what sticks out of a box, such as signs and arrowheads. */
const OVERHANG = 16;

export const DrawnArea = createContext<Box>({ x: 0, y: 0, width: 0, height: 0 });

export function useAreaOf(camera: Camera): Box {
  const seen = sight(camera);
  const before = (at: number) => Math.floor((at - OVERHANG) / STEP) * STEP;
  const after = (at: number) => Math.ceil((at + OVERHANG) / STEP) * STEP;
  const [x, y] = [before(seen.x), before(seen.y)];
  const [right, bottom] = [after(seen.x + seen.width), after(seen.y + seen.height)];
  return useMemo(() => ({ x, y, width: right - x, height: bottom - y }), [x, y, right, bottom]);
}

/**
 * Tells a part of a `GraphCanvas` whether to draw what lies in a box. Parts key what they draw by its position among
 * the drawn, so that the next graph takes over the elements.
 */
export function useIsDrawn(): (box: Box) => boolean {
  const area = useContext(DrawnArea);
  return (box) => overlap(box, area);
}
