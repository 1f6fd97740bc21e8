import type { LoopEntry } from "../../api/generated";
import { showDialog } from "../../state/dialog";
import { Section } from "../report/facts";
import { Change } from "./parts";
import { keyOf, useAdvice } from "./useAdvice";
import "./advice.css";

const SHOWN = 4;

/** The Loop report's section. */
export function LoopAdvice({ loop }: { loop: LoopEntry }) {
  const advice = useAdvice(loop.place === null ? 0 : SHOWN, loop.place, "background")?.shown.advice ?? [];
  if (advice.length === 0) return null;
  return (
    <Section title="Advice">
      {advice.map((item) => (
        <div key={keyOf(item)} className="advice-brief">
          <p>{item.summary}.</p>
          <Change advice={item} />
        </div>
      ))}
    </Section>
  );
}

/** Compiles the unit of any loop with flags of the user's own. */
export function TryFlags({ loop: { focus } }: { loop: LoopEntry }) {
  if (!("anchor" in focus)) return null;
  const { module, symbol } = focus.anchor;
  return (
    <button
      type="button"
      className="link advice-flags"
      title="Compile this loop's file with other flags in a scratch folder, and compare"
      onClick={() => showDialog({ kind: "trial", target: { module, symbol } })}
    >
      Try flags…
    </button>
  );
}
