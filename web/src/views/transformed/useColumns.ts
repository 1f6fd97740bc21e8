import { useCallback, useState } from "react";

const FEWEST = 24;

/** How many characters fit on a statement's line, measured by a ruler that holds one and is as wide as a line. */
export function useColumns() {
  const [columns, setColumns] = useState(80);
  const ruler = useCallback((element: HTMLElement | null) => {
    if (element === null) return;
    const measure = () => {
      const character = element.firstElementChild?.getBoundingClientRect().width ?? 0;
      if (character > 0) setColumns(Math.max(FEWEST, Math.floor(element.clientWidth / character)));
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return { columns, ruler };
}
