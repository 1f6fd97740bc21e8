import { clamp } from "../graph/camera";

/** In nanoseconds from the subject's origin. What is in sight has fractions; what the server gets has none. */
export type Span = { start: number; end: number };

const SHORTEST_NANOS = 10;

export const lengthOf = ({ start, end }: Span) => end - start;

export const rounded = ({ start, end }: Span): Span => ({ start: Math.floor(start), end: Math.ceil(end) });

/** Moves a span into the run, and shortens it only if it is longer than that. */
export function within(whole: Span, span: Span): Span {
  const length = Math.max(SHORTEST_NANOS, Math.min(lengthOf(span), lengthOf(whole)));
  const start = clamp((span.start + span.end - length) / 2, whole.start, whole.end - length);
  return { start, end: start + length };
}

/** Keeps the time `at` where it is on the screen. */
export function zoomed(span: Span, factor: number, at = (span.start + span.end) / 2): Span {
  const scale = Math.max(1 / factor, SHORTEST_NANOS / lengthOf(span));
  return { start: at - (at - span.start) * scale, end: at + (span.end - at) * scale };
}

export const shifted = (span: Span, nanos: number): Span => ({ start: span.start + nanos, end: span.end + nanos });

/** The target with as much room on each side as it takes itself. */
export const framing = (target: Span): Span => ({
  start: target.start - lengthOf(target),
  end: target.end + lengthOf(target),
});

/** Pans only if nothing of the target is in sight, and never zooms. */
export function showing(span: Span, target: Span): Span {
  if (target.end >= span.start && target.start <= span.end) return span;
  const middle = target.start + Math.min(lengthOf(target), lengthOf(span) / 2) / 2;
  return shifted(span, middle - (span.start + span.end) / 2);
}
