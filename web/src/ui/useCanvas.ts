import { useLayoutEffect, useRef } from "react";
import { useIsDark } from "./colours";

/** Draws in CSS pixels. `colour` gives the value of one of the theme's variables, such as "--accent". */
export type Paint = (context: CanvasRenderingContext2D, colour: (variable: string) => string) => void;

/** The ref of a canvas that is painted again when `paint`, the size or the theme changes. */
export function useCanvas(width: number, height: number, paint: Paint) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const dark = useIsDark();
  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context) return;
    const style = getComputedStyle(context.canvas);
    context.canvas.width = Math.round(width * devicePixelRatio);
    context.canvas.height = Math.round(height * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = `11px ${style.getPropertyValue("--sans")}`;
    context.textBaseline = "middle";
    paint(context, (variable) => style.getPropertyValue(variable));
  }, [width, height, paint, dark]);
  return canvas;
}
