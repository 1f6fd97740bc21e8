import { type Box, middle, type Point } from "./camera";

/** Something that the cursor can rest on. Its element has the id as `data-item`. */
export type Item = {
  id: string;
  box: Box;
  /** The item that stays in place when this one is acted on, if not itself. */
  anchor?: string;
};

export type Scene<I extends Item = Item> = {
  /** Scenes of one subject keep their common items in place; a new subject is centred. */
  subject: string;
  bounds: Box;
  items: I[];
  /** What is selected, first the one to look at. */
  marked: I[];
};

export function nearest<I extends Item>(items: I[], cost: (centre: Point, item: I) => number): I | undefined {
  const costs = items.map((item) => cost(middle(item.box), item));
  const least = Math.min(...costs);
  return least === Number.POSITIVE_INFINITY ? undefined : items[costs.indexOf(least)];
}

/** The next item in a direction. One that is straight ahead beats a closer one off to the side. */
export function neighbour<I extends Item>(items: I[], from: I, direction: Point): I | undefined {
  const start = middle(from.box);
  const [across, extent] = direction.x === 0 ? (["x", "width"] as const) : (["y", "height"] as const);
  const least = direction.x === 0 ? from.box.height / 2 : from.box.width / 2;
  return nearest(items, (centre, { box }) => {
    const ahead = (centre.x - start.x) * direction.x + (centre.y - start.y) * direction.y;
    const aside = Math.abs(centre[across] - start[across]);
    const gap = Math.max(0, aside - (box[extent] + from.box[extent]) / 2);
    return ahead > least ? ahead + 4 * gap + aside / 4 : Number.POSITIVE_INFINITY;
  });
}
