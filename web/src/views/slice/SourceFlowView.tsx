import { useMemo, useState } from "react";
import type { SourceBlock } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useOutsideSelection, useSelect } from "../../dock/viewContext";
import { useSubject } from "../../state/program";
import { linesFocus, useSelection } from "../../state/selection";
import { Empty, Toolbar } from "../../ui/controls";
import { classes, plural } from "../../ui/format";
import { createCamera } from "../../ui/graph/camera";
import { GraphCanvas, panAndZoomKeys, placed } from "../../ui/graph/GraphCanvas";
import type { Item } from "../../ui/graph/scene";
import { NameLabel } from "../../ui/labels";
import { Edges } from "../flow/Edges";
import { useLayout } from "../flow/useLayout";
import type { ViewDefinition } from "../registry";
import { blockDot, blockGraph, labelWidth, shownLines } from "./blockDot";
import { NoFunction } from "./parts";
import { useSliceLines } from "./useSliceLines";
import "./slice.css";

export const sourceFlowView: ViewDefinition = {
  id: "source-flow",
  title: "Source flow",
  purpose: "The control flow of the selected function as it is written",
  component: SourceFlowView,
  needs: "program",
  beside: ["control-flow", "city", "disassembly"],
  keys: [...panAndZoomKeys, ["Enter", "Select the block's lines"]],
};

type BlockItem = Item & { block: SourceBlock };

const holds = ({ line, lastLine }: SourceBlock, at: number) => line !== null && line <= at && at <= (lastLine ?? line);

function SourceFlowView() {
  const { focus } = useSelection();
  const select = useSelect();
  const [camera] = useState(createCamera);
  const query = useQuery("source-flow", { subject: useSubject(), selection: useOutsideSelection() });
  const { answer } = query;
  const graph = useMemo(() => (answer?.blocks.length ? blockGraph(answer.blocks) : null), [answer]);
  const { shown, pending } = useLayout(graph, blockDot);
  const written = answer?.function;
  const sliced = [...(useSliceLines(written?.file ?? null) ?? [])];
  const picked = focus?.kind === "lines" && focus.file === written?.file ? focus.first : 0;
  const subject = `${written?.file}:${written?.line}`;
  const scene = useMemo(() => {
    if (shown === null) return null;
    const items = shown.graph.blocks.flatMap((block): BlockItem[] => {
      const box = shown.layout.nodes.get(block.block);
      return box ? [{ id: String(block.block), box, block }] : [];
    });
    const marked = items.filter(({ block }) => holds(block, picked));
    return { subject, bounds: shown.layout.bounds, items, marked: marked.length > 0 ? marked : items.slice(0, 1) };
  }, [shown, picked, subject]);

  if (answer === undefined) return null;
  if (!written) return <NoFunction />;
  const pick = ({ block: { line, lastLine } }: BlockItem) =>
    select(linesFocus(written.file, line ?? written.line, lastLine ?? written.line), { module: written.module });
  return (
    <>
      <Toolbar>
        <span className="grow mono">
          <NameLabel name={written.name} />
        </span>
        <span className="number">{plural(answer.total, "block")}</span>
      </Toolbar>
      {graph === null && <Empty title="Too many blocks to draw">optweave code --flow lists them.</Empty>}
      {shown && scene && (
        <GraphCanvas
          label="Control flow of the source"
          {...{ camera, scene }}
          ready={!query.pending && !pending}
          onPick={pick}
          onDoubleClick={pick}
          keys={{}}
        >
          <Edges {...shown} />
          {shown.graph.edges.map(({ when }, index) => {
            const at = shown.layout.edges[index]?.label;
            const style = at && when && { left: at.x, top: at.y, width: labelWidth(when) + 8 };
            return (
              style && (
                <span key={index} className="source-edge clip" title={when} style={style}>
                  {when}
                </span>
              )
            );
          })}
          {scene.items.map(({ id, box, block }) => (
            <div
              key={id}
              className={classes("source-block", block.role, !block.reachable && "unreachable")}
              data-item={id}
              data-selected={holds(block, picked)}
              data-sliced={sliced.some((line) => holds(block, line))}
              title={[!block.reachable && "Unreachable", ...block.statements].filter(Boolean).join("\n") || block.role}
              style={placed(box)}
            >
              {block.line !== null && <span className="number">{block.line}</span>}
              <div className="grow">
                {shownLines(block).map((text, index) => (
                  <div key={index} className="clip">
                    {text}
                  </div>
                ))}
              </div>
            </div>
          ))}
        </GraphCanvas>
      )}
    </>
  );
}
