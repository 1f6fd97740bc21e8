import type { ReactNode } from "react";
import type { SideBySideAnswer, SideFacts } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useSelection } from "../../state/selection";
import { Toolbar } from "../../ui/controls";
import { count, decimal } from "../../ui/format";
import { PlaceLabel } from "../../ui/labels";
import type { ViewDefinition } from "../registry";
import { pinSelection, unpin } from "./actions";
import { ChangeLabel, describe, effectOf, NoSides, useSides } from "./parts";

export const sideBySideView: ViewDefinition = {
  id: "side-by-side",
  title: "Side by side",
  purpose: "The decisions on the selection, against the other build or a pinned selection",
  component: SideBySideView,
  needs: "sides",
  beside: ["loop-report"],
};

function SideBySideView() {
  const sides = useSides();
  const { answer } = useQuery("side-by-side", sides);
  const { focus } = useSelection();
  const pinned = sides.compared.pinned !== null;
  const shown = answer?.new ?? answer?.old;
  return (
    <>
      <Toolbar>
        <span className="grow">
          <span className="clip">{pinned ? "Select something to compare with what is pinned" : shown?.title}</span>
        </span>
        <button
          type="button"
          className="quiet-button"
          aria-pressed={pinned}
          disabled={!pinned && focus === null}
          title="Compare other selections with this one (c)"
          onClick={pinned ? unpin : pinSelection}
        >
          {pinned ? "Unpin" : "Pin"}
        </button>
      </Toolbar>
      {answer && (shown ? <Facts answer={answer} pinned={pinned} /> : <NoSides />)}
    </>
  );
}

function Facts({ answer, pinned }: { answer: SideBySideAnswer; pinned: boolean }) {
  const { old, new: next, details, estimate, cost } = answer;
  const titles = pinned ? { old: "Pinned", new: "Selected" } : { old: "Old", new: "New" };
  const cells = (title: string, left: ReactNode, right: ReactNode) =>
    (left ?? right ?? null) !== null && (
      <tr>
        <th>{title}</th>
        <td>{left ?? "–"}</td>
        <td>{right ?? "–"}</td>
      </tr>
    );
  const row = (title: string, of: (side: SideFacts) => ReactNode) => cells(title, old && of(old), next && of(next));
  const number = (value: number | null) => (value === null ? null : count(value));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div className="sides" data-main tabIndex={0}>
      {cost && (
        <p className="sides-cost" data-effect={effectOf(cost)}>
          Measured: {describe(cost)}
        </p>
      )}
      {details.map((detail) => (
        <div key={detail.change} className="sides-detail">
          <ChangeLabel {...detail} /> <span title={detail.callees.join("\n")}>{detail.text}</span>
          {detail.remark && (
            <blockquote>
              {detail.remark.meaning && <strong>{detail.remark.meaning}: </strong>}
              <q className="mono">{detail.remark.text}</q>{" "}
              <span className="muted">recorded, {titles[detail.remark.build].toLowerCase()}</span>
            </blockquote>
          )}
        </div>
      ))}
      {details.length === 0 && (
        <p className="muted">{old && next ? "No decision differs." : "Only one side has this code."}</p>
      )}
      <table>
        <thead>
          <tr>
            <td />
            <th>{titles.old}</th>
            <th>{titles.new}</th>
          </tr>
        </thead>
        <tbody>
          {pinned && row("Code", ({ title }) => title)}
          {row("Place", ({ place }) => place && <PlaceLabel place={place} />)}
          {row(pinned ? "Deepest loop" : "Loop", ({ state }) => state)}
          {row("Instructions a trip", ({ loopInstructions }) => number(loopInstructions))}
          {row("Iterations a trip", ({ iterationsPerTrip }) => number(iterationsPerTrip))}
          {estimate &&
            cells(
              "Cycles an iteration",
              decimal(estimate.old),
              `${decimal(estimate.new)}, estimated for ${estimate.cpu}`,
            )}
          {row(
            "Instructions in all",
            ({ instructions, packed, calls }) =>
              `${count(instructions)} (${count(packed)} packed, ${count(calls)} ${calls === 1 ? "call" : "calls"})`,
          )}
          {row("Share of the profile", ({ share }) => (share === null ? null : `${decimal(100 * share)}%`))}
        </tbody>
      </table>
    </div>
  );
}
