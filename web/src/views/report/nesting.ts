export type Nested<T> = { item: T; inside: Nested<T>[] };

/** Makes a tree of items that stand in preorder, with depths from 1. */
export function nest<T extends { depth: number }>(items: T[]): Nested<T>[] {
  const top: Nested<T>[] = [];
  const open: Nested<T>[] = [];
  for (const item of items) {
    while ((open.at(-1)?.item.depth ?? 0) >= item.depth) open.pop();
    const node = { item, inside: [] };
    (open.at(-1)?.inside ?? top).push(node);
    open.push(node);
  }
  return top;
}
