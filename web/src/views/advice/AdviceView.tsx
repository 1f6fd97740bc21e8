import { useState } from "react";
import { Empty, Toolbar } from "../../ui/controls";
import { count, plural } from "../../ui/format";
import type { ViewDefinition } from "../registry";
import { AdviceCard } from "./AdviceCard";
import { keyOf, useAdvice, useSitePicking } from "./useAdvice";
import "./advice.css";

const PAGE = 30;

export const adviceView: ViewDefinition = {
  id: "advice",
  title: "Advice",
  purpose: "What is worth changing, with evidence and risk, and a way to try it",
  component: AdviceView,
  needs: "nothing",
  beside: ["loop-report", "overview"],
};

function AdviceView() {
  const [limit, setLimit] = useState(PAGE);
  const answer = useAdvice(limit);
  const { pick, isPicked } = useSitePicking();
  if (answer === undefined) return null;
  const { advice, event, cpu, notes } = answer.shown;
  return (
    <>
      <Toolbar>
        <span className="grow muted">
          <span className="clip">
            {plural(answer.total, "item")}, {event === null ? "the likeliest first" : `by measured ${event}`}
          </span>
        </span>
      </Toolbar>
      <div className="advice-list">
        {advice.length === 0 && <Empty title="No advice">Nothing was found that is worth changing.</Empty>}
        {advice.map((item) => (
          <AdviceCard key={keyOf(item)} advice={item} picked={isPicked(item)} onPick={() => pick(item)} />
        ))}
        {answer.total > advice.length && (
          <button type="button" className="link" onClick={() => setLimit(limit + PAGE)}>
            Show more of the other {count(answer.total - advice.length)}
          </button>
        )}
        {[`CPU: ${cpu}.`, ...notes].map((note) => (
          <p key={note} className="muted">
            {note}
          </p>
        ))}
      </div>
    </>
  );
}
