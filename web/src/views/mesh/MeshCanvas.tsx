import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  type Ref,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { useIsDark } from "../../ui/colours";
import { Empty } from "../../ui/controls";
import { type Camera, columnsFor, dragged, homeOf, type Size, zoomed } from "./camera";
import { Painter, type Picture } from "./Painter";
import type { Triangles } from "./triangles";

/** A cell in one of the tiles. */
export type Spot = { tile: number; cell: number };

/** Draws again, since a WebGL canvas keeps its picture only until the frame ends. */
export type CanvasHandle = { snapshot(): { canvas: HTMLCanvasElement; columns: number } | null };

type MeshCanvasProps = {
  ref: Ref<CanvasHandle>;
  shape: Triangles;
  sphere: boolean;
  cells: number;
  globe: boolean;
  picture: Picture;
  captions: ReactNode[];
  describe(spot: Spot): ReactNode;
  onPick(spot: Spot | null, adding: boolean): void;
};

const DRAG_PIXELS = 4;
const KEY_PIXELS = 40;
/** The exact picture is drawn when the camera has rested this long. */
const REST_MS = 250;
/** Without a GPU, a picture that moves has no more pixels than this. */
const MOST_SOFTWARE_PIXELS = 120_000;

export function MeshCanvas({ ref, shape, sphere, cells, globe, picture, captions, describe, onPick }: MeshCanvasProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [painter, setPainter] = useState<Painter | "none" | null>(null);
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  const [moved, setMoved] = useState<{ camera: Camera; globe: boolean; moving: boolean } | null>(null);
  const [hover, setHover] = useState<(Spot & { x: number; y: number }) | null>(null);
  const press = useRef<{ x: number; y: number; dragging: boolean } | null>(null);
  useIsDark();

  const camera = moved?.globe === globe ? moved.camera : homeOf(shape, globe);
  const count = picture.tiles.length;
  const columns = columnsFor(count, size, globe ? 1 : (shape.high[0] - shape.low[0]) / (shape.high[1] - shape.low[1]));
  const rows = Math.ceil(count / columns);
  const outlook = { camera, globe, tile: { width: size.width / columns, height: size.height / rows } };
  const move = (to: Camera) => {
    setMoved({ camera: to, globe, moving: true });
    setHover(null);
  };

  useLayoutEffect(() => {
    const element = canvas.current;
    if (element === null) return;
    const start = () => {
      const gl = element.getContext("webgl2", { antialias: false, depth: false });
      setPainter(gl === null ? "none" : new Painter(gl, shape, sphere, cells));
    };
    start();
    const observer = new ResizeObserver(() => setSize({ width: element.clientWidth, height: element.clientHeight }));
    observer.observe(element);
    const listeners = new AbortController();
    const { signal } = listeners;
    element.addEventListener("webglcontextlost", (event) => event.preventDefault(), { signal });
    element.addEventListener("webglcontextrestored", start, { signal });
    element.addEventListener("wheel", (event) => onWheel(event), { signal, passive: false });
    return () => {
      observer.disconnect();
      listeners.abort();
    };
  }, [shape, sphere, cells]);

  const paint = () => {
    if (!(painter instanceof Painter) || canvas.current === null || size.width === 0) return;
    const coarse = moved?.moving && painter.inSoftware;
    const density = Math.min(
      devicePixelRatio,
      coarse ? Math.sqrt(MOST_SOFTWARE_PIXELS / (size.width * size.height)) : Infinity,
    );
    const [width, height] = [outlook.tile.width, outlook.tile.height].map((it) =>
      Math.max(1, Math.floor(it * density)),
    ) as [number, number];
    if (canvas.current.width !== width * columns) canvas.current.width = width * columns;
    if (canvas.current.height !== height * rows) canvas.current.height = height * rows;
    painter.paint(picture, { ...outlook, tile: { width, height } }, columns, moved?.moving ?? false);
  };
  const painted = useRef<unknown[]>([]);
  useLayoutEffect(() => {
    const inputs = [painter, picture, size, moved, globe, document.documentElement.dataset.theme];
    if (inputs.some((input, i) => input !== painted.current[i])) paint();
    painted.current = inputs;
  });
  useImperativeHandle(ref, () => ({
    snapshot() {
      paint();
      return canvas.current && { canvas: canvas.current, columns };
    },
  }));
  useEffect(() => {
    if (!moved?.moving || press.current !== null) return;
    const timer = setTimeout(() => setMoved({ ...moved, moving: false }), REST_MS);
    return () => clearTimeout(timer);
  }, [moved]);

  const inTile = ({ offsetX, offsetY }: MouseEvent) => {
    const { width, height } = outlook.tile;
    return {
      tile: Math.floor(offsetY / height) * columns + Math.floor(offsetX / width),
      x: offsetX % width,
      y: offsetY % height,
    };
  };
  const spotAt = ({ nativeEvent }: PointerEvent): Spot | null => {
    const { tile, x, y } = inTile(nativeEvent);
    const cell = painter instanceof Painter ? painter.cellAt(x / outlook.tile.width, y / outlook.tile.height) : -1;
    return cell < 0 || tile >= count ? null : { tile, cell };
  };
  const onWheel = useEffectEvent((event: WheelEvent) => {
    event.preventDefault();
    const { x, y } = inTile(event);
    const factor = 2 ** (-event.deltaY / (event.deltaMode === 0 ? 400 : 12));
    move(zoomed(shape, outlook, factor, x - outlook.tile.width / 2, y - outlook.tile.height / 2));
  });
  const onPointerDown = (event: PointerEvent) => {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    press.current = { x: event.clientX, y: event.clientY, dragging: false };
  };
  const onPointerMove = (event: PointerEvent) => {
    if (press.current === null) {
      const spot = spotAt(event);
      return setHover(spot && { ...spot, x: event.nativeEvent.offsetX, y: event.nativeEvent.offsetY });
    }
    const [right, down] = [event.clientX - press.current.x, event.clientY - press.current.y];
    if (!press.current.dragging && Math.hypot(right, down) < DRAG_PIXELS) return;
    press.current = { x: event.clientX, y: event.clientY, dragging: true };
    move(dragged(shape, outlook, right, down));
  };
  const onPointerUp = (event: PointerEvent) => {
    if (press.current?.dragging) setMoved((now) => now && { ...now });
    else if (press.current) onPick(spotAt(event), event.shiftKey);
    press.current = null;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const by = (right: number, down: number) => () => dragged(shape, outlook, right * KEY_PIXELS, down * KEY_PIXELS);
    const moves: Record<string, () => Camera> = {
      ArrowLeft: by(1, 0),
      ArrowRight: by(-1, 0),
      ArrowUp: by(0, 1),
      ArrowDown: by(0, -1),
      "+": () => zoomed(shape, outlook, 1.5),
      "=": () => zoomed(shape, outlook, 1.5),
      "-": () => zoomed(shape, outlook, 1 / 1.5),
      "0": () => homeOf(shape, globe),
    };
    const to = event.ctrlKey || event.metaKey || event.altKey ? undefined : moves[event.key]?.();
    if (to === undefined) return;
    event.preventDefault();
    move(to);
  };

  if (painter === "none") {
    return (
      <Empty title="This browser has no WebGL 2">
        Switch on its hardware acceleration, or use export --format vtu.
      </Empty>
    );
  }
  return (
    <div className="mesh">
      <canvas
        ref={canvas}
        aria-label="The mesh"
        tabIndex={0}
        data-main
        onPointerLeave={() => setHover(null)}
        {...{ onPointerDown, onPointerMove, onPointerUp, onKeyDown }}
      />
      <div
        className="mesh-captions"
        style={{ gridTemplate: `repeat(${rows}, 1fr) / repeat(${columns}, minmax(0, 1fr))` }}
      >
        {captions}
      </div>
      {hover && hover.tile < count && (
        <div
          className="mesh-tip"
          role="tooltip"
          style={{
            left: hover.x,
            top: hover.y,
            translate: `${hover.x > size.width / 2 ? "calc(-100% - 12px)" : "14px"} ${hover.y > size.height / 2 ? "-100%" : "14px"}`,
          }}
        >
          {describe(hover)}
        </div>
      )}
    </div>
  );
}
