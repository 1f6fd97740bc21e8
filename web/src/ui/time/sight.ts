import { useState } from "react";
import { create } from "zustand";
import { type Span, within } from "./span";

/** By subject, and shared by all views with a time axis, so that they line up. A span that is absent is the run. */
const useSpans = create<Record<string, Span>>(() => ({}));

/** The moment that a replay has reached. What comes after it is veiled. */
export const useReplayTime = create<{ now: number | null }>(() => ({ now: null }));

export const showSpan = (subject: string, span: Span) => useSpans.setState({ [subject]: span });

/** What a view with a time axis shows: a span of the run across `width` pixels, and `height` pixels from `top`. */
export type Sight = {
  whole: Span;
  span: Span;
  /** Takes a function, since several events may come between two renders. */
  move(change: (span: Span) => Span): void;
  width: number;
  height: number;
  resize(width: number, height: number): void;
  top: number;
  scrollTo(top: number): void;
};

export function useSight(subject: string, whole: Span): Sight {
  const span = within(whole, useSpans((spans) => spans[subject]) ?? whole);
  const [size, setSize] = useState({ width: 0, height: 0 });
  const [top, setTop] = useState(0);
  return {
    whole,
    span,
    move: (change) => showSpan(subject, within(whole, change(within(whole, useSpans.getState()[subject] ?? whole)))),
    ...size,
    resize: (width, height) => setSize({ width, height }),
    top,
    scrollTo: (to) => setTop(Math.max(0, Math.round(to))),
  };
}

type Scale = Pick<Sight, "span" | "width">;

export const xOf = ({ span, width }: Scale, time: number) => ((time - span.start) * width) / (span.end - span.start);

export const timeAt = ({ span, width }: Scale, x: number) => span.start + (x * (span.end - span.start)) / width;

/** Scrolls as little as brings the pixels from `y` on into sight. */
export function scrollToShow(sight: Sight, y: number, height: number) {
  if (y < sight.top) sight.scrollTo(y);
  else if (y + height > sight.top + sight.height) sight.scrollTo(Math.min(y, y + height - sight.height));
}
