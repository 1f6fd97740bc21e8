import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  type Ref,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import { useIsDark } from "../colours";
import { boxAt, type Flame, neighbour, type Placed, place } from "./layout";
import { FRAME_HEIGHT, paint, type Sight } from "./paint";
import "./flame.css";

export const flameKeys: [string, string][] = [
  ["↑ ↓ ← →", "Move the cursor"],
  ["Enter", "Select the frame"],
  ["+ - 0", "Zoom to the frame, out by one, and to the whole"],
  ["n p", "Next or previous match of the search"],
];

export type FlameHandle<F> = {
  /** Scrolls to the widest of the wanted frames, if it is out of sight. */
  reveal(isWanted: (frame: F) => boolean): void;
};

type FlameGraphProps<F extends Flame> = {
  ref?: Ref<FlameHandle<F>>;
  label: string;
  frames: F[];
  /** A colour that a canvas takes, so without CSS variables, on which the theme's text can be read. */
  colour(frame: F, dark: boolean): string;
  tooltip(frame: F): ReactNode;
  /** The key of the frame that fills the width. The caller may then ask for more detail within it. */
  zoom: string | null;
  onZoom(key: string | null): void;
  /** A click, or Enter. */
  onPick(frame: F): void;
  selected?(frame: F): boolean;
  italic?(frame: F): boolean;
  /** While there is a search. The other frames fade. */
  matches?(frame: F): boolean;
};

/** Frames as wide as their cost, the whole at the top. A click selects, and a double-click zooms. */
export function FlameGraph<F extends Flame>(props: FlameGraphProps<F>) {
  const { frames, zoom, onZoom, onPick, matches } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const dark = useIsDark();
  const placed = useMemo(() => place(frames, zoom), [frames, zoom]);
  const [sight, setSight] = useState<Sight>({ top: 0, width: 0, height: 0 });
  const [cursor, setCursor] = useState<{ key: string; byKey: boolean } | null>(null);
  const [pointer, setPointer] = useState<{ x: number; y: number } | null>(null);

  useEffect(() => {
    const element = scroller.current;
    if (element === null) return;
    const measure = () =>
      setSight({ top: element.scrollTop, width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener("scroll", measure);
    return () => {
      observer.disconnect();
      element.removeEventListener("scroll", measure);
    };
  }, []);

  // Props change when the caller renders, and not when the pointer moves.
  useLayoutEffect(() => {
    if (canvas.current === null) return;
    paint(canvas.current, placed, sight, (frame) => ({
      colour: props.colour(frame, dark),
      selected: props.selected?.(frame) ?? false,
      italic: props.italic?.(frame) ?? false,
      faded: props.matches?.(frame) === false,
    }));
  }, [placed, sight, dark, props]);

  const under = ({ x, y }: { x: number; y: number }) =>
    boxAt(placed, x / sight.width, Math.floor((y + sight.top) / FRAME_HEIGHT));
  const pointOf = ({ clientX, clientY, currentTarget }: MouseEvent) => {
    const { left, top } = currentTarget.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const onBox = (act: (box: Placed<F>) => void) => (event: MouseEvent) => {
    const box = under(pointOf(event));
    if (box === undefined) return;
    setCursor({ key: box.frame.key, byKey: false });
    act(box);
  };
  const zoomTo = (box: Placed<F> | null | undefined) => onZoom(box?.parent ? box.frame.key : null);

  const current = placed.find(({ frame }) => frame.key === cursor?.key);
  const zoomed = placed.find(({ frame }) => frame.key === zoom);
  const moveTo = (box: Placed<F> | undefined) => {
    if (box === undefined) return;
    setCursor({ key: box.frame.key, byKey: true });
    setPointer(null);
    const y = box.frame.depth * FRAME_HEIGHT;
    scroller.current?.scrollTo(0, Math.min(y, Math.max(sight.top, y + FRAME_HEIGHT - sight.height)));
  };
  useImperativeHandle(props.ref, () => ({
    reveal(isWanted) {
      const [box] = placed.filter(({ frame }) => isWanted(frame)).sort((a, b) => b.width - a.width);
      const element = scroller.current;
      if (box === undefined || element === null) return;
      const y = box.frame.depth * FRAME_HEIGHT;
      const { scrollTop, clientHeight } = element;
      if (y < scrollTop || y + FRAME_HEIGHT > scrollTop + clientHeight) element.scrollTo(0, y - 0.7 * clientHeight);
    },
  }));
  const nextMatch = (order: Placed<F>[]) => {
    const after = current === undefined ? 0 : order.indexOf(current) + 1;
    moveTo([...order.slice(after), ...order.slice(0, after)].find(({ frame }) => matches?.(frame)));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const from = current ?? zoomed ?? placed[0];
    if (event.ctrlKey || event.metaKey || event.altKey || from === undefined) return;
    if (event.key.startsWith("Arrow")) moveTo(neighbour(placed, from, event.key) ?? from);
    else if (event.key === "Enter") onPick(from.frame);
    else if (event.key === "+" || event.key === "=") zoomTo(from);
    else if (event.key === "-") zoomTo(zoomed?.parent);
    else if (event.key === "0") onZoom(null);
    else if (event.key === "n") nextMatch(placed);
    else if (event.key === "p") nextMatch(placed.toReversed());
    else return;
    event.preventDefault();
  };

  const hovered = pointer === null ? undefined : under(pointer);
  const told = hovered ?? (cursor?.byKey ? current : undefined);
  const levels = placed.reduce((most, { frame }) => Math.max(most, frame.depth + 1), 0);
  const outline = ({ x, width, frame }: Placed<F>) => ({
    left: `${100 * x}%`,
    width: `${100 * width}%`,
    top: frame.depth * FRAME_HEIGHT,
    height: FRAME_HEIGHT - 1,
  });
  return (
    <div className="flame">
      <div
        ref={scroller}
        className="flame-scroller"
        role="application"
        aria-label={props.label}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes its own keys
        tabIndex={0}
        data-main
        onKeyDown={onKeyDown}
        onBlur={() => setCursor(cursor && { ...cursor, byKey: false })}
        onClick={onBox(({ frame }) => onPick(frame))}
        onDoubleClick={onBox(zoomTo)}
        onMouseMove={(event) => setPointer(pointOf(event))}
        onMouseLeave={() => setPointer(null)}
      >
        <div className="flame-levels" style={{ height: levels * FRAME_HEIGHT }}>
          <canvas ref={canvas} style={{ width: sight.width, height: sight.height }} />
          {hovered && <div className="flame-hover" style={outline(hovered)} />}
          {current && cursor?.byKey && <div className="flame-cursor" style={outline(current)} />}
        </div>
      </div>
      {told && (
        <Tooltip
          area={scroller.current?.getBoundingClientRect()}
          x={hovered && pointer ? pointer.x : told.x * sight.width}
          y={told.frame.depth * FRAME_HEIGHT - sight.top}
        >
          {props.tooltip(told.frame)}
        </Tooltip>
      )}
    </div>
  );
}

type TooltipProps = { area: DOMRect | undefined; x: number; y: number; children: ReactNode };

/** Below the frame at `x` and `y` in the area, or above it where the window ends. It may cover other views. */
function Tooltip({ area, x, y, children }: TooltipProps) {
  const card = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (card.current === null || area === undefined) return;
    card.current.togglePopover(true);
    const { offsetWidth, offsetHeight, style } = card.current;
    const below = area.top + y + FRAME_HEIGHT + 6;
    style.left = `${Math.max(4, Math.min(area.left + x + 10, innerWidth - offsetWidth - 4))}px`;
    style.top = `${below + offsetHeight < innerHeight ? below : area.top + y - offsetHeight - 6}px`;
  });
  return (
    <div ref={card} className="flame-tooltip" popover="manual" role="status">
      {children}
    </div>
  );
}
