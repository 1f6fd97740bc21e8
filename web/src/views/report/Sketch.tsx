import type { Focus, LoopEstimate, NestBox } from "../../api/generated";
import { sameFocus, useSelection } from "../../state/selection";
import { classes, decimal, plural, shortPlace } from "../../ui/format";
import { Heat } from "../cost/Heat";
import type { FunctionCosts } from "../cost/useFunctionCosts";
import { type Nested, nest } from "./nesting";

type SketchProps = {
  boxes: NestBox[];
  /** The instance that the report is about. */
  current: string;
  estimates: Map<number, LoopEstimate>;
  costs: FunctionCosts | null;
  onPick(instance: string, focus: Focus): void;
};

/** Each machine loop is a box around those inside it. A loop of which only straight code is left is dashed. */
export function Sketch(props: SketchProps) {
  return nest(props.boxes).map((node, i) => <Box key={i} node={node} {...props} />);
}

function Box({ node: { item, inside }, ...shared }: SketchProps & { node: Nested<NestBox> }) {
  const selected = sameFocus(useSelection().focus, item.focus);
  const cycles = item.loop === null ? undefined : shared.estimates.get(item.loop)?.estimate?.cyclesPerTrip;
  const measures = [item.shape, item.trips !== null && plural(item.trips, "trip")].filter(Boolean);
  return (
    <div
      className={classes(
        "sketch-box",
        item.vectorized && "vector",
        item.loop === null && "straight",
        item.instance === shared.current && "current",
      )}
    >
      <button
        type="button"
        aria-pressed={selected}
        title={[item.label && `Machine loop ${item.label}`, item.place && shortPlace(item.place), item.source?.trim()]
          .filter(Boolean)
          .join("\n")}
        onClick={() => shared.onPick(item.instance, item.focus)}
      >
        <span className="sketch-line">
          <strong className="clip">{item.role}</strong>
          <span className="grow">
            <span className="clip">{measures.join(" · ")}</span>
          </span>
          {cycles !== undefined && (
            <span className="number" title="Estimated for one trip through its own blocks, if all loads hit the cache">
              ≈ {decimal(cycles)} {cycles === 1 ? "cycle" : "cycles"}
            </span>
          )}
          <Heat spent={shared.costs?.loops.get(item.loop ?? -1)} costs={shared.costs?.costs} />
        </span>
        <span className="sketch-line muted">
          <span className="grow">
            <span className="clip sketch-source">{item.source?.trim()}</span>
          </span>
          <span className="number">
            {[item.place && `line ${item.place.line}`, item.label && `loop ${item.label}`].filter(Boolean).join(" · ")}
          </span>
        </span>
      </button>
      {inside.map((node, i) => (
        <Box key={i} node={node} {...shared} />
      ))}
    </div>
  );
}
