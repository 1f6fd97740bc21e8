import type { Advice } from "../../api/generated";
import { heatBadge } from "../../ui/colours";
import { Elided, PlaceLabel } from "../../ui/labels";
import { level } from "../cost/measures";
import { Change } from "./parts";
import { percent, placeOf } from "./useAdvice";

type AdviceCardProps = { advice: Advice; picked?: boolean; onPick?(): void };

/** One item, with its evidence and its change. */
export function AdviceCard({ advice, picked, onPick }: AdviceCardProps) {
  const hot = level(advice.share ?? 0);
  return (
    <article className="advice-item" aria-label={advice.summary} data-selected={picked}>
      <button type="button" className="advice-head" data-main disabled={!onPick} onClick={onPick}>
        <span className="advice-line">
          {advice.share !== null && (
            <span {...heatBadge(hot)} title="The measured share of the cost that is at stake">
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
