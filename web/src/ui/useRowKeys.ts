import { useLayoutEffect, useRef } from "react";

/**
 * React keys for the rows from `first` on. A row that stays in sight keeps its elements. After a far jump the new rows
 * take over those of the old, as changing a text costs a browser less than making and styling an element.
 */
export function useRowKeys(first: number, count: number): (index: number) => number {
  const drawn = useRef({ first, count, shift: 0 });
  const before = drawn.current;
  const overlaps = first < before.first + before.count && before.first < first + count;
  const shift = overlaps ? before.shift : before.shift + first - before.first;
  useLayoutEffect(() => {
    drawn.current = { first, count, shift };
  });
  return (index) => index - shift;
}
