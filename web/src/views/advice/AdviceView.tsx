import { type CSSProperties, useState } from "react";
import type { Advice } from "../../api/generated";
import { heat } from "../../ui/colours";
import { Empty, Toolbar } from "../../ui/controls";
import { count, plural } from "../../ui/format";
import { Elided, PlaceLabel } from "../../ui/labels";
import { level } from "../cost/measures";
import type { ViewDefinition } from "../registry";
import { Change } from "./parts";
import { keyOf, percent, placeOf, useAdvice, useSitePicking } from "./useAdvice";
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
          <Item key={keyOf(item)} advice={item} />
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

function Item({ advice }: { advice: Advice }) {
  const { pick, isPicked } = useSitePicking();
  const hot = level(advice.share ?? 0);
  return (
    <article className="advice-item" aria-label={advice.summary} data-selected={isPicked(advice)}>
      <button type="button" className="advice-head" data-main onClick={() => pick(advice)}>
        <span className="advice-line">
          {advice.share !== null && (
            <span
              className="heat"
              style={{ "--heat": heat(hot) } as CSSProperties}
              title="The measured share of the cost that is at stake"
              data-hot={hot > 0.7}
            >
              {percent(advice.share)}
            </span>
          )}
          <strong className="advice-text">{advice.summary}</strong>
        </span>
        {advice.name !== null && (
          <span className="advice-line muted">
            <span className="grow mono">
              <Elided text={advice.name} />
            </span>
            <PlaceLabel place={placeOf(advice)} />
          </span>
        )}
      </button>
      <dl className="advice-evidence">
        {advice.evidence.map(({ basis, text }) => (
          <div key={text}>
            <dt>{basis}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
      <Change advice={advice} />
    </article>
  );
}
