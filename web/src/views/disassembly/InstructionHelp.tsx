import { useEffect, useState } from "react";
import { createPortal } from "react-dom";
import { useQuery } from "../../api/useQuery";
import { useModule } from "../../state/selection";
import { useSyntax } from "../../state/settings";

const DELAY_MS = 350;
/** As in disassembly.css. */
const CARD_WIDTH = 320;

/** Explains the instruction whose mnemonic, an element with `data-help`, the pointer rests on. */
export function useInstructionHelp() {
  const [pointed, setPointed] = useState<HTMLElement | null>(null);
  const [shown, setShown] = useState<HTMLElement | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setShown(pointed), DELAY_MS);
    return () => clearTimeout(timer);
  }, [pointed]);
  const show = (mnemonic: HTMLElement | null) => {
    setPointed(mnemonic);
    setShown(mnemonic);
  };
  return {
    show,
    card: shown !== null && shown === pointed && <HelpCard key={shown.dataset.help} mnemonic={shown} />,
    /** For an element around the rows. */
    handlers: {
      onMouseOver: ({ target }: { target: EventTarget }) => setPointed((target as Element).closest("[data-help]")),
      onMouseLeave: () => show(null),
      onWheel: () => show(null),
      onKeyDownCapture: () => show(null),
      onBlur: () => show(null),
    },
  };
}

function HelpCard({ mnemonic }: { mnemonic: HTMLElement }) {
  const row = Number(mnemonic.dataset.help);
  const { answer } = useQuery("instruction-help", { module: useModule(), row, syntax: useSyntax() });
  if (answer === undefined || !mnemonic.isConnected) return null;
  const box = mnemonic.getBoundingClientRect();
  const left = Math.max(4, Math.min(box.left, innerWidth - CARD_WIDTH - 4));
  const side = box.top > innerHeight / 2 ? { bottom: innerHeight - box.top + 4 } : { top: box.bottom + 4 };
  return createPortal(
    <div className="help-card" role="tooltip" style={{ left, ...side }}>
      <div>
        <strong className="grow mono">{answer.mnemonic}</strong>
        {answer.packing !== "none" && (
          <span className={answer.packing === "packed" ? "badge vector" : "badge"}>{answer.packing}</span>
        )}
        {answer.extension && <span className="badge">{answer.extension}</span>}
      </div>
      <p>{answer.summary}</p>
      {answer.width && <p className="muted">{answer.width}</p>}
      <code className="muted">{answer.bytes}</code>
    </div>,
    document.body,
  );
}
