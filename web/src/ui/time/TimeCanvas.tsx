import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef } from "react";
import { duration } from "../format";
import { clamp } from "../graph/camera";
import { Tooltip } from "../Tooltip";
import { type Paint, useCanvas } from "../useCanvas";
import { type Sight, useReplayTime, xOf } from "./sight";
import { lengthOf, type Span } from "./span";
import { ticksOf } from "./ticks";
import { type Spot, useTimeGestures } from "./useTimeGestures";
import "./time.css";

type TimeCanvasProps = {
  sight: Sight;
  label: string;
  /** Of all rows, in pixels. */
  contentHeight: number;
  /** The column left of the canvas. Its children are placed absolutely, with `top` counted from `sight.top`. */
  labels: ReactNode;
  /** The id of the label that the keyboard acts on. */
  activeLabel?: string;
  /** Draws what is in sight, with `sight.top` at 0. Keep it memoized: the pointer's moves render the view. */
  paint: Paint;
  /** The brushed window, which the view keeps in the scope. */
  window: Span | null;
  onBrush(window: Span | null): void;
  onPick(spot: Spot): void;
  onDoubleClick?(): void;
  /** Sees keys first, and claims one with `preventDefault`. */
  onKey?(event: KeyboardEvent): void;
  tooltip(spot: Spot): ReactNode;
};

/** Rows under a time axis, with zoom, pan, brush and hover. Only what is in sight is drawn. */
export function TimeCanvas(props: TimeCanvasProps) {
  const { sight, contentHeight } = props;
  const { width, height } = sight;
  const axis = useRef<HTMLDivElement>(null);
  const plot = useRef<HTMLDivElement>(null);
  const areas = useMemo(() => [axis, plot], []);
  const scroller = useScroller(sight, plot, contentHeight);
  const canvas = useCanvas(width, height, props.paint);
  const gestures = useTimeGestures(areas, sight, props);
  const ticks = ticksOf(sight.span, width);
  const window = gestures.brush ?? props.window;
  const tooltip = gestures.hover && props.tooltip(gestures.hover);
  const across = (span: Span) => {
    const [left = 0, right = 0] = [span.start, span.end].map((time) => clamp(xOf(sight, time), -2, width + 2));
    return { left, width: right - left };
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    props.onKey?.(event);
    if (!event.defaultPrevented) gestures.onKeyDown(event);
  };
  const place = { span: sight.whole, width };
  return (
    <div className="time" data-start={Math.floor(sight.span.start)} data-end={Math.ceil(sight.span.end)}>
      <div className="time-head">
        <span className="time-corner number">{ticks.base}</span>
        <div ref={axis} className="time-axis" title="Drag to count only a window" {...gestures.handlers("axis")}>
          {ticks.marks.map(({ time, label }) => (
            <span key={time} className="time-tick" style={{ left: xOf(sight, time) }}>
              {label}
            </span>
          ))}
          {lengthOf(sight.span) < lengthOf(sight.whole) && (
            <span
              className="time-place"
              style={{ left: xOf(place, sight.span.start), right: width - xOf(place, sight.span.end) }}
            />
          )}
          {window && (
            <span className="time-window-label" style={across(window)}>
              {across(window).width > 56 && duration(lengthOf(window))}
            </span>
          )}
        </div>
      </div>
      <div
        ref={scroller}
        className="time-scroller"
        role="tree"
        aria-label={props.label}
        aria-activedescendant={props.activeLabel}
        tabIndex={0}
        data-main
        onKeyDown={onKeyDown}
        onScroll={(event) => sight.scrollTo(event.currentTarget.scrollTop)}
        onDoubleClick={(event) => plot.current?.contains(event.target as Node) && props.onDoubleClick?.()}
      >
        <div style={{ height: Math.max(contentHeight, height) }}>
          <div className="time-body" style={{ height }}>
            <div className="time-labels">{props.labels}</div>
            <div ref={plot} className="time-plot" {...gestures.handlers("content")}>
              {ticks.marks.map(({ time }) => (
                <span key={time} className="time-rule" style={{ left: Math.round(xOf(sight, time)) }} />
              ))}
              <canvas ref={canvas} style={{ width, height }} />
              {window && <span className="time-window" style={across(window)} />}
              <Future sight={sight} />
              {gestures.hover && tooltip && (
                <Tooltip at={{ x: gestures.hover.x, y: gestures.hover.y - sight.top }} room={sight}>
                  {tooltip}
                </Tooltip>
              )}
            </div>
          </div>
        </div>
      </div>
    </div>
  );
}

function Future({ sight }: { sight: Sight }) {
  const now = useReplayTime((replay) => replay.now);
  return now !== null && <span className="time-future" style={{ left: clamp(xOf(sight, now), -2, sight.width) }} />;
}

/** Ties the scroll bar and the size of the plot to the sight. */
function useScroller(sight: Sight, plot: { current: HTMLElement | null }, contentHeight: number) {
  const scroller = useRef<HTMLDivElement>(null);
  const moveBar = () => {
    if (scroller.current && Math.abs(scroller.current.scrollTop - sight.top) >= 1) {
      scroller.current.scrollTop = sight.top;
    }
  };
  useLayoutEffect(() => {
    const most = Math.max(0, contentHeight - sight.height);
    if (sight.top > most) sight.scrollTo(most);
    else moveBar();
  }, [sight.top, sight.height, contentHeight]);

  const measure = useEffectEvent(() => {
    const height = scroller.current?.clientHeight ?? 0;
    if (height > 0) sight.resize(plot.current?.clientWidth ?? 0, height);
    moveBar(); // The browser resets the bar of a panel that is moved in the dock.
  });
  useEffect(() => {
    const observer = new ResizeObserver(() => measure());
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);
  return scroller;
}
