import { memo, useMemo } from "react";
import type { CityFinding } from "../../api/generated";
import { plural } from "../../ui/format";
import { findingKinds } from "../program/parts";
import type { Block, Lens } from "./camera";
import { FindingIcon } from "./FindingIcon";
import { type Labelled, labelsOf } from "./labels";
import type { Ground } from "./layout";

type SignsProps = {
  labelled: Labelled;
  lens: Lens;
  selected: number[];
  onBuilding(building: number): void;
  onGround(ground: Ground): void;
  onFinding(finding: CityFinding): void;
};

/** The names and icons over the city. The keyboard reaches what they name by search. */
export const Signs = memo(({ labelled, lens, selected, onBuilding, onGround, onFinding }: SignsProps) =>
  useMemo(() => labelsOf(labelled, lens), [labelled, lens]).map((label, i) => {
    const { x, y, width, height } = label;
    const common = { tabIndex: -1, style: { left: x + width / 2, top: y + height / 2 }, className: "city-label" };
    if (label.kind === "finding") {
      const { kind, message, count } = label.finding;
      const title = count > 1 ? `${message}\nAnd ${plural(count - 1, "other")} of its kind here.` : message;
      const named = { title, "aria-label": findingKinds[kind].one, "data-kind": "finding" };
      return (
        <button key={i} type="button" {...common} {...named} onClick={() => onFinding(label.finding)}>
          <FindingIcon kind={kind} />
        </button>
      );
    }
    const own =
      label.kind === "ground"
        ? { "data-kind": label.ground.kind, title: label.ground.path, onClick: () => onGround(label.ground) }
        : {
            "data-kind": "building",
            "aria-pressed": selected.includes(label.building),
            title: labelled.names[label.building],
            onClick: () => onBuilding(label.building),
          };
    return (
      <button key={i} type="button" {...common} {...own}>
        {label.text}
      </button>
    );
  }),
);

type OutlinesProps = { kind: "selected" | "file" | "match" | "hover"; blocks: (Block | undefined)[]; lens: Lens };

/** They are drawn over everything, so that a low building shows behind a tower. */
export function Outlines({ kind, blocks, lens }: OutlinesProps) {
  const trace = (block: Block | undefined) =>
    block ? `M${lens.outlineOf(block).map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`)}Z` : "";
  return <path data-kind={kind} d={blocks.map(trace).join("")} />;
}
