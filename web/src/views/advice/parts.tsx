import type { Advice } from "../../api/generated";
import { showDialog } from "../../state/dialog";

const risks: Record<Advice["risk"], string> = {
  none: "safe",
  portability: "less portable",
  "error-reporting": "low risk",
  "floating-point": "results may change",
  correctness: "needs your check",
};

/** Text in which code stands between backticks, or is a compiler's flag. */
export function Worded({ text }: { text: string }) {
  return text
    .split(/(`[^`]+`|(?<=compile with )-.*$)/i)
    .map((part, i) => (i % 2 === 1 ? <code key={i}>{part.replaceAll("`", "")}</code> : part));
}

export function Patch({ text }: { text: string }) {
  return (
    <pre className="advice-patch">
      {text
        .trimEnd()
        .split("\n")
        .map((line, i) => (
          <div key={i} data-sign={i < 2 ? "@" : line[0]}>
            {line}
          </div>
        ))}
    </pre>
  );
}

/** What to do, what that risks, and the way to try it. */
export function Change({ advice }: { advice: Advice }) {
  return (
    <div className="advice-change">
      <div className="advice-line">
        <strong className="advice-text">
          <Worded text={advice.change} />
        </strong>
        {advice.triable && (
          <button
            type="button"
            className="button"
            title="See the command, then compile this change in a scratch folder"
            onClick={() => showDialog({ kind: "trial", target: { advice } })}
          >
            Try…
          </button>
        )}
      </div>
      <p className="muted">
        <span className="badge advice-risk" data-risk={advice.risk}>
          {risks[advice.risk]}
        </span>{" "}
        {advice.riskText}
      </p>
      {advice.patch && <Patch text={advice.patch} />}
    </div>
  );
}
