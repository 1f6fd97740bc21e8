import { memo, useLayoutEffect, useMemo, useRef, useState } from "react";
import { type Paint, useCanvas } from "../../ui/useCanvas";
import type { Arc } from "./bundles";
import type { Lens } from "./camera";
import type { Ground } from "./layout";
import { Painter } from "./Painter";
import { paintCalls, paintGround, paintLots } from "./paint";
import type { Building } from "./scene";

type TowersProps = { lens: Lens; moving: boolean; buildings: Building[]; onNoWebGl(): void };

/** The ground, the buildings and the calls, a canvas each, which is painted only when what it shows changes. */
export const Layers = memo(({ grounds, arcs, ...towers }: TowersProps & { grounds: Ground[]; arcs: Arc[] }) => {
  const { lens, buildings } = towers;
  const ground = useMemo(() => paintGround(lens, grounds), [lens, grounds]);
  const lots = useMemo(() => paintLots(lens, buildings), [lens, buildings]);
  const calls = useMemo(() => paintCalls(lens, arcs), [lens, arcs]);
  return (
    <>
      <Sheet lens={lens} paint={ground} />
      {lens.flat ? <Sheet lens={lens} paint={lots} /> : <Towers {...towers} />}
      {arcs.length > 0 && <Sheet lens={lens} paint={calls} />}
    </>
  );
});

function Sheet({ lens, paint }: { lens: Lens; paint: Paint }) {
  return <canvas ref={useCanvas(lens.size.width, lens.size.height, paint)} />;
}

function Towers({ lens, moving, buildings, onNoWebGl }: TowersProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [painter, setPainter] = useState<Painter | null>(null);
  useLayoutEffect(() => {
    const element = canvas.current;
    if (element === null) return;
    const start = () => {
      const gl = element.getContext("webgl2");
      if (gl === null) onNoWebGl();
      else setPainter(new Painter(gl));
    };
    start();
    const listeners = new AbortController();
    const { signal } = listeners;
    element.addEventListener("webglcontextlost", (event) => event.preventDefault(), { signal });
    element.addEventListener("webglcontextrestored", start, { signal });
    return () => listeners.abort();
  }, [onNoWebGl]);
  useLayoutEffect(() => painter?.paint(buildings, lens, moving), [painter, buildings, lens, moving]);
  return <canvas ref={canvas} className="city-towers" />;
}
