import { type KeyboardEvent, type MouseEvent, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { IconButton } from "../controls";
import { type Box, type CameraStore, fitted, middle, overlap, type Point, showing, sight, zoomed } from "./camera";
import { DrawnArea, useAreaOf } from "./drawnArea";
import { type Item, nearest, neighbour, type Scene } from "./scene";
import { useFraming } from "./useFraming";
import { useGestures } from "./useGestures";
import "./graph.css";

const ZOOM_STEP = Math.SQRT2;
const PAN_STEP = 80;

const directions: Record<string, Point> = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};

export const panAndZoomKeys: [string, string][] = [
  ["↑ ↓ ← →", "Move the cursor; with Shift, pan"],
  ["+ - 0", "Zoom in, zoom out, fit"],
];

export const canvasKeys: [string, string][] = [
  ...panAndZoomKeys,
  ["n p", "Next or previous function of the selection"],
];

export const placed = ({ x, y, width, height }: Box) => ({ left: x, top: y, width, height });

type GraphCanvasProps<I extends Item> = {
  label: string;
  camera: CameraStore;
  scene: Scene<I>;
  /** Whether the scene is that of the current selection. */
  ready: boolean;
  onPick(item: I, adding: boolean): void;
  onDoubleClick(item: I): void;
  onBrush?(items: I[]): void;
  /** What each key does, given the item under the cursor. */
  keys: Record<string, (item: I) => void>;
  children: ReactNode;
};

/** A window on a drawing, with pan, zoom, brush and a keyboard cursor. */
export function GraphCanvas<I extends Item>(props: GraphCanvasProps<I>) {
  const { camera, scene, onPick, onBrush } = props;
  const root = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState<{ id: string; byKey: boolean } | null>(null);
  const current = scene.items.find(({ id }) => id === cursor?.id);
  const { brush, handlers } = useGestures(
    root,
    camera,
    onBrush && ((area) => onBrush(scene.items.filter(({ box }) => overlap(box, area)))),
  );
  const framing = useFraming(camera, scene, props.ready, cursor?.id ?? null);
  const { x, y, zoom } = framing;
  const area = useAreaOf(framing);

  const zoomBy = (factor: number) => {
    const now = camera.getState();
    const kept = [current, scene.marked[0]].find((item) => item && overlap(item.box, sight(now)));
    const at = kept && middle(kept.box);
    camera.setState(zoomed(now, factor, at && { x: at.x * now.zoom + now.x, y: at.y * now.zoom + now.y }));
  };
  const fit = () => camera.setState(fitted(camera.getState(), scene.bounds, []));

  /** The cursor, or where it starts when it is out of sight. */
  const itemAtHand = () => {
    const window = sight(camera.getState());
    const eye = middle(window);
    const inSight = [current, ...scene.marked].find((item) => item && overlap(item.box, window));
    return inSight ?? nearest(scene.items, (at) => Math.hypot(at.x - eye.x, at.y - eye.y));
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const item = itemAtHand();
    if (event.ctrlKey || event.metaKey || item === undefined) return;
    const direction = directions[event.key];
    const act = event.key === "Enter" ? () => onPick(item, event.shiftKey) : props.keys[event.key];
    if (direction && event.shiftKey) camera.setState({ x: x - direction.x * PAN_STEP, y: y - direction.y * PAN_STEP });
    else if (direction) {
      const next = (item === current && neighbour(scene.items, item, direction)) || item;
      setCursor({ id: next.id, byKey: true });
      camera.setState(showing(camera.getState(), next.box));
    } else if (act) {
      setCursor({ id: item.id, byKey: true });
      act(item);
    } else if (event.key === "+" || event.key === "=") zoomBy(ZOOM_STEP);
    else if (event.key === "-") zoomBy(1 / ZOOM_STEP);
    else if (event.key === "0") fit();
    else return;
    event.preventDefault();
  };

  /** Buttons inside an item act by themselves. */
  const onItem = (act: (item: I, event: MouseEvent) => void) => (event: MouseEvent) => {
    const target = event.target as Element;
    const id = target.closest("[data-item]")?.getAttribute("data-item");
    const item = scene.items.find((other) => other.id === id);
    if (item === undefined) return;
    setCursor({ id: item.id, byKey: false });
    if (!target.closest("button")) act(item, event);
  };
  const [spoken, setSpoken] = useState("");
  useLayoutEffect(() => {
    const item = cursor?.byKey ? `[data-item="${CSS.escape(cursor.id)}"]` : null;
    setSpoken((item && root.current?.querySelector<HTMLElement>(item)?.title) ?? "");
  }, [cursor, scene]);

  return (
    <div className="graph">
      <div
        ref={root}
        className="graph-window"
        role="application"
        aria-label={props.label}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes its own keys
        tabIndex={0}
        data-main
        onKeyDown={onKeyDown}
        onClick={onItem((item, event) => onPick(item, event.shiftKey))}
        onDoubleClick={onItem(props.onDoubleClick)}
        {...handlers}
      >
        <div className="graph-drawing" style={{ transform: `translate(${x}px, ${y}px) scale(${zoom})` }}>
          <DrawnArea value={area}>{props.children}</DrawnArea>
          {current && cursor?.byKey && <div className="graph-cursor" style={placed(current.box)} />}
          {brush && <div className="graph-brush" style={{ ...placed(brush), borderWidth: 1 / zoom }} />}
        </div>
      </div>
      <div className="graph-spoken" aria-live="polite">
        {spoken}
      </div>
      <div className="graph-zoom">
        <IconButton icon="minus" label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)} />
        <span className="number">{Math.round(zoom * 100)}%</span>
        <IconButton icon="plus" label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)} />
        <IconButton icon="maximize" label="Fit the graph" onClick={fit} />
      </div>
    </div>
  );
}
