import { useEffect, useEffectEvent, useState } from "react";
import { type Sight, useReplayTime } from "../../ui/time/sight";
import { lengthOf, shifted } from "../../ui/time/span";

/** The time in sight takes this long, so the zoom sets the speed. */
const CROSSING_MS = 8000;

/** Lets time pass across the view, and turns the page when it reaches the edge. */
export function useReplay(sight: Sight) {
  const [playing, setPlaying] = useState(false);
  const started = useReplayTime(({ now }) => now !== null);
  const stop = () => {
    setPlaying(false);
    useReplayTime.setState({ now: null });
  };
  const advance = useEffectEvent((milliseconds: number) => {
    const { span, whole } = sight;
    const before = useReplayTime.getState().now;
    const from = before === null || before < span.start || before > span.end ? span.start : before;
    const now = from + (milliseconds / CROSSING_MS) * lengthOf(span);
    if (now >= whole.end) return stop();
    if (now >= span.end) sight.move(() => shifted(span, 0.9 * lengthOf(span)));
    useReplayTime.setState({ now });
  });
  useEffect(() => {
    if (!playing) return;
    let last = performance.now();
    let frame = requestAnimationFrame(function step() {
      const now = performance.now();
      advance(Math.min(100, now - last));
      last = now;
      frame = requestAnimationFrame(step);
    });
    return () => cancelAnimationFrame(frame);
  }, [playing]);
  useEffect(() => () => useReplayTime.setState({ now: null }), []);
  return { playing, started, toggle: () => setPlaying(!playing), stop };
}
