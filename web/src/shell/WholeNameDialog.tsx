import type { Focus } from "../api/generated";
import { useQuery } from "../api/useQuery";
import { notifyFailure } from "../state/notice";
import { useModule } from "../state/selection";
import { IconButton, Strip } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { plural } from "../ui/format";

export function WholeNameDialog({ focus, onClose }: { focus: Focus; onClose(): void }) {
  const { answer, error } = useQuery("whole-name", { module: useModule(), focus });
  return (
    <Dialog label="Whole name" onClose={onClose}>
      <header className="dialog-title">
        <h2>Whole name</h2>
        <IconButton icon="close" label="Close" onClick={onClose} />
      </header>
      {error && <Strip tone="error">{error}</Strip>}
      {answer && <LongText label="Name" text={answer.name} />}
      {answer?.symbol && answer.symbol !== answer.name && <LongText label="Symbol" text={answer.symbol} />}
    </Dialog>
  );
}

function LongText({ label, text }: { label: string; text: string }) {
  const copy = () => navigator.clipboard.writeText(text).catch(notifyFailure);
  return (
    <div className="long-text">
      <div>
        <span className="grow muted">
          {label}, {plural(text.length, "character")}
        </span>
        <button type="button" className="button" onClick={copy}>
          Copy
        </button>
      </div>
      <textarea className="mono" aria-label={label} readOnly value={text} rows={Math.min(12, 2 + (text.length >> 6))} />
    </div>
  );
}
