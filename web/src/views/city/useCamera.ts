import {
  type KeyboardEvent,
  type PointerEvent,
  type RefObject,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { useViewStatus } from "../../dock/viewContext";
import { clamp, type Point, type Size } from "../../ui/graph/camera";
import { pointIn, SLOP, wheelFactor } from "../../ui/graph/useGestures";
import { between, type Camera, HOME, Lens } from "./camera";

const KEY_PIXELS = 50;
const FLIGHT_MS = 600;
/** The exact picture is drawn when the camera has rested this long. */
const REST_MS = 200;

type Flight = { from: Camera; to: Camera; start: number };

/** The camera over an element, with the gestures and keys that move it. Nothing runs while it rests. */
export function useCamera(root: RefObject<HTMLElement | null>, flat: boolean) {
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  const [{ camera, moving }, setState] = useState({ camera: HOME, moving: false });
  const [flight, setFlight] = useState<Flight | null>(null);
  const drag = useRef<{ last: Point; moved: boolean } | null>(null);
  const [lens, setLens] = useState(() => new Lens(camera, size, flat));
  if (lens.camera !== camera || lens.size !== size || lens.flat !== flat) setLens(new Lens(camera, size, flat));
  useViewStatus(moving || flight !== null);

  const move = (change: (now: Lens) => Camera) => {
    setFlight(null);
    setState((now) => ({ camera: change(new Lens(now.camera, size, flat)), moving: true }));
  };
  const flyTo = (to: Camera) => {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) move(() => to);
    else setFlight({ from: camera, to, start: performance.now() });
  };
  const goHome = () =>
    flyTo({ ...HOME, turn: HOME.turn + 2 * Math.PI * Math.round((camera.turn - HOME.turn) / (2 * Math.PI)) });

  const onWheel = useEffectEvent((event: WheelEvent, element: HTMLElement) => {
    event.preventDefault();
    const at = pointIn(element, event);
    move((now) => now.zoomed(wheelFactor(event), at));
  });
  useLayoutEffect(() => {
    const element = root.current;
    if (element === null) return;
    const measure = () => {
      const { clientWidth: width, clientHeight: height } = element;
      if (width * height > 0)
        setSize((old) => (old.width === width && old.height === height ? old : { width, height }));
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    const listeners = new AbortController();
    element.addEventListener("wheel", (event) => onWheel(event, element), { signal: listeners.signal, passive: false });
    return () => {
      observer.disconnect();
      listeners.abort();
    };
  }, [root]);

  useEffect(() => {
    if (flight === null) return;
    let frame = requestAnimationFrame(function step() {
      const moment = clamp((performance.now() - flight.start) / FLIGHT_MS, 0, 1);
      setState({ camera: between(flight.from, flight.to, moment), moving: moment < 1 });
      if (moment < 1) frame = requestAnimationFrame(step);
      else setFlight(null);
    });
    return () => cancelAnimationFrame(frame);
  }, [flight]);

  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    if (!moving || dragging || flight !== null) return;
    const timer = setTimeout(() => setState({ camera, moving: false }), REST_MS);
    return () => clearTimeout(timer);
  }, [camera, moving, dragging, flight]);

  const gestures = {
    press(event: PointerEvent<HTMLElement>) {
      drag.current = { last: pointIn(event.currentTarget, event), moved: false };
    },
    /** Whether the pointer drags. With Shift or another button than the first, it turns. */
    drag(event: PointerEvent<HTMLElement>): boolean {
      if (drag.current === null || event.buttons === 0) return false;
      const at = pointIn(event.currentTarget, event);
      const [right, down] = [at.x - drag.current.last.x, at.y - drag.current.last.y];
      if (!drag.current.moved && Math.hypot(right, down) < SLOP) return false;
      event.currentTarget.setPointerCapture(event.pointerId);
      drag.current = { last: at, moved: true };
      const turns = !flat && (event.shiftKey || event.buttons !== 1);
      setDragging(true);
      move((now) => (turns ? now.turned(right, down) : now.dragged(right, down)));
      return true;
    },
    /** Whether it was a click. */
    release(): boolean {
      const clicked = drag.current?.moved === false;
      drag.current = null;
      setDragging(false);
      return clicked;
    },
    /** What a key does, if anything. */
    actionOf({ key, shiftKey }: KeyboardEvent): (() => void) | undefined {
      const by = (right: number, down: number) => () =>
        move((now) => now[shiftKey ? "turned" : "dragged"](right * KEY_PIXELS, down * KEY_PIXELS));
      const zoom = (factor: number) => () => move((now) => now.zoomed(factor));
      const arrows = { ArrowLeft: by(1, 0), ArrowRight: by(-1, 0), ArrowUp: by(0, 1), ArrowDown: by(0, -1) };
      return { ...arrows, "+": zoom(1.5), "=": zoom(1.5), "-": zoom(1 / 1.5), "0": goHome }[key];
    },
  };
  return { lens, moving, flyTo, goHome, gestures };
}
