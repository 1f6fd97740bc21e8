import type { CallNode } from "../../api/generated";
import { classes, count, plural, shortPlace } from "../../ui/format";
import { around, type Box, middle } from "../../ui/graph/camera";
import { useIsDrawn } from "../../ui/graph/drawnArea";
import { placed } from "../../ui/graph/GraphCanvas";
import { Icon } from "../../ui/Icon";
import { Elided } from "../../ui/labels";
import { badgeOf, type CallItem, isPossible, labelOf } from "./callScene";

const STRAIGHT = 20;

const styles = {
  call: "call",
  tail: "tail call",
  inlined: "inlined",
  outlined: "OpenMP region",
  template: "template",
  possible: "possible",
};

const styleOf = (node: CallNode) =>
  node.link === "call" && node.tailCalls > 0 ? "tail" : isPossible(node) ? "possible" : node.link;

/** The legend's entries for the kinds that occur. */
export const linkLegend = (nodes: CallNode[]) =>
  Object.entries(styles)
    .filter(([style]) => nodes.some((node) => node.parent !== null && styleOf(node) === style))
    .map(([style, text]) => ({ style: `call-${style}`, text }));

function describe(node: CallNode): string {
  const link = {
    call: `${plural(node.count, "call")}${node.tailCalls > 0 ? `, ${count(node.tailCalls)} by a jump (tail call)` : ""}`,
    inlined: plural(node.count, "inlined copy", "inlined copies"),
    outlined: "Joined by an OpenMP region",
    template: `${plural(node.count, "call")} to or from an instance of a template`,
    dependent: "Possible: the template's arguments pick the callee",
    virtual: "Possible: a virtual call",
    indirect: "Possible: a call through a pointer",
    include: null,
  }[node.link];
  return [
    node.kind === "indirect" ? "Calls through pointers, whose targets are unknown" : node.name.text,
    node.kind === "external" && node.link !== "include" && "Defined elsewhere",
    node.place && shortPlace(node.place),
    node.host && `Inlined into ${node.host.brief}`,
    (node.parent !== null || node.count > 1) && link,
  ]
    .filter(Boolean)
    .join("\n");
}

type CallDrawingProps = {
  items: CallItem[];
  selectedness(node: CallNode): "whole" | "part" | undefined;
  onToggle(item: CallItem): void;
};

export function CallDrawing({ items, selectedness, onToggle }: CallDrawingProps) {
  const isDrawn = useIsDrawn();
  const links = items.flatMap(({ node, box, from }) =>
    node && from && isDrawn(around([box, from])) ? { node, box, from } : [],
  );
  const drawn = items.filter(({ box }) => isDrawn(box));
  return (
    <>
      <svg className="graph-edges" aria-hidden="true">
        {links.map((link, position) => (
          <Link key={position} {...link} />
        ))}
      </svg>
      {drawn.map((item, position) => {
        const { id, box, node } = item;
        if (node === undefined) {
          const text = `+${count(item.branch.more)} more${item.of === "centre" ? " inlined calls" : ""}`;
          return (
            <div
              key={position}
              className={classes("call-more", item.of === "centre" && "centre")}
              style={placed(box)}
              data-item={id}
              title={text}
            >
              {text}
            </div>
          );
        }
        const badge = badgeOf(node);
        const open = node.branch.shown > 0;
        return (
          <div
            key={position}
            className={classes("graph-node call-node", node.side, node.kind)}
            style={placed(box)}
            data-item={id}
            data-selected={selectedness(node)}
            title={describe(node)}
          >
            <span className="grow">
              <Elided text={labelOf(node)} title={describe(node)} />
            </span>
            {badge && <span className="badge">{badge}</span>}
            {node.branch.expandable && (
              <button
                type="button"
                className="call-toggle"
                tabIndex={-1}
                aria-label={`${open ? "Hide" : "Show"} its ${node.link === "include" ? "neighbours" : node.side}`}
                aria-expanded={open}
                onClick={() => onToggle(item)}
              >
                <Icon name={open ? "minus" : "plus"} />
              </button>
            )}
          </div>
        );
      })}
    </>
  );
}

/** Points from the caller to the callee. Its count stands at the end where links don't meet. */
function Link({ node, box, from }: { node: CallNode; box: Box; from: Box }) {
  const style = `edge call-${styleOf(node)}`;
  if (node.side === "centre") {
    const { x } = middle(box);
    return (
      <g className={style}>
        <path d={`M${x},${from.y + from.height}V${box.y - 5}`} />
        <path className="head" d={`M${x},${box.y}l-3,-6h6z`} />
      </g>
    );
  }
  const outward = node.side === "callees";
  const [caller, callee] = outward ? [from, box] : [box, from];
  const [x1, y1, x2, y2] = [caller.x + caller.width, middle(caller).y, callee.x, middle(callee).y];
  // The bend is near the end where links meet, which leaves the other end straight for the count.
  const [start, end] = outward ? [x1, x2 - STRAIGHT] : [x1 + STRAIGHT, x2 - 6];
  const bend = (start + end) / 2;
  return (
    <g className={style}>
      <path d={`M${x1},${y1}H${start}C${bend},${y1} ${bend},${y2} ${end},${y2}H${x2 - 5}`} />
      <path className="head" d={`M${x2},${y2}l-6,-3v6z`} />
      {node.count > 1 && (
        <text x={outward ? x2 - 5 : x1 + 2} y={middle(box).y - 4} textAnchor={outward ? "end" : "start"}>
          ×{node.count < 10_000 ? node.count : `${Math.floor(node.count / 1000)}k`}
        </text>
      )}
    </g>
  );
}
