import { advicePreset } from "../../dock/presets";
import { arrange } from "../../dock/store";
import { PlaceLabel } from "../../ui/labels";
import { Entry, Section } from "../overview/parts";
import { Worded } from "./parts";
import { focusOf, keyOf, percent, placeOf, useAdvice } from "./useAdvice";
import "./advice.css";

const SHOWN = 3;

/** The Overview's section. It says nothing where there is nothing to gain. */
export function TopAdvice() {
  const answer = useAdvice(SHOWN, null, "background");
  if (answer === undefined || answer.total === 0) return null;
  const { advice, event } = answer.shown;
  return (
    <Section
      title="Top advice"
      note={event === null ? "the likeliest first" : "by measured cost"}
      more={{ title: "All advice", run: () => arrange(advicePreset.layout) }}
    >
      {advice.map((item) => (
        <Entry key={keyOf(item)} focus={focusOf(item)} module={item.module ?? undefined}>
          <span className="advice-line">
            <span className="advice-text">
              <Worded text={item.change} />
            </span>
            {item.share !== null && <span className="number">{percent(item.share)}</span>}
          </span>
          <span className="advice-line overview-detail">
            <span className="advice-text">{item.summary}</span>
            <PlaceLabel place={placeOf(item)} />
          </span>
        </Entry>
      ))}
    </Section>
  );
}
