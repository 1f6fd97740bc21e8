import { type FormEvent, useEffect, useState } from "react";
import { ask, explain } from "../../api/client";
import type { TrialJob } from "../../api/generated";
import { useScope } from "../../state/selection";
import { IconButton } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { Patch } from "./parts";
import { asTyped, compare, requestOf, type TrialTarget } from "./trial";
import "./advice.css";

const POLL_MS = 200;

/** The commands for what was typed, or why there are none. */
type Plan = { key: string; job?: TrialJob; error?: string | null };

/** Shows the commands of a trial, runs them on request, and then opens the comparison. */
export function TrialDialog({ target, onClose }: { target: TrialTarget; onClose(): void }) {
  const advice = "advice" in target ? target.advice : null;
  const scope = useScope();
  const [flags, setFlags] = useState(advice?.flags.join(" ") ?? "");
  const [withoutPatch, setWithoutPatch] = useState(false);
  const [plan, setPlan] = useState<Plan>();
  const [job, setJob] = useState<TrialJob>();
  const running = job?.state === "running";
  // Each job has a scratch folder of its own, so the commands change after one.
  const key = JSON.stringify([flags, withoutPatch, job?.id]);
  const fail = (error: unknown) => {
    setJob(undefined);
    setPlan({ key, error: explain(error) });
  };

  useEffect(() => {
    if (running) return;
    const stop = new AbortController();
    ask("trial", requestOf(target, scope, flags, withoutPatch, true), { signal: stop.signal }).then(
      (job) => stop.signal.aborted || setPlan({ key, job }),
      (error) => stop.signal.aborted || setPlan({ key, error: explain(error) }),
    );
    return () => stop.abort();
  }, [target, scope, flags, withoutPatch, running, key]);

  const follow = async (started: Promise<TrialJob>) => {
    let now = await started;
    for (setJob(now); now.state === "running"; setJob(now)) {
      await new Promise((resume) => setTimeout(resume, POLL_MS));
      now = await ask("trial-job", { id: now.id, cancel: false });
    }
    if (now.state !== "done") return;
    await compare(now, target);
    onClose();
  };
  const ready = !running && plan?.key === key && plan.job !== undefined;
  const start = (event: FormEvent) => {
    event.preventDefault();
    if (ready) follow(ask("trial", requestOf(target, scope, flags, withoutPatch, false))).catch(fail);
  };
  const cancel = () => running && ask("trial-job", { id: job.id, cancel: true }).catch(fail);
  const close = () => {
    cancel();
    onClose();
  };

  return (
    <Dialog label="Try a change" onClose={close}>
      <div className="dialog-title">
        <h2>{advice ? `Try: ${advice.change.replaceAll("`", "")}` : "Try flags"}</h2>
        <IconButton icon="close" label="Close" onClick={close} />
      </div>
      <form className="trial" onSubmit={start}>
        <label className="trial-flags">
          Flags to add
          <input
            className="mono"
            placeholder="-O3 -march=native"
            spellCheck={false}
            ref={focusFirst}
            readOnly={running}
            value={flags}
            onChange={({ target }) => setFlags(target.value)}
          />
        </label>
        {advice?.patch && (
          <div>
            <label>
              <input
                type="checkbox"
                disabled={running}
                checked={!withoutPatch}
                onChange={({ target }) => setWithoutPatch(!target.checked)}
              />{" "}
              Apply this edit to a copy
            </label>
            <Patch text={advice.patch} />
          </div>
        )}
        {plan?.job && (
          <section aria-label="Commands">
            <p className="muted">
              This runs in a scratch folder, as may a compile without the change. Your files are only read.
            </p>
            {plan.job.commands.map(asTyped).map((command) => (
              <pre key={command} className="trial-command">
                {command}
              </pre>
            ))}
          </section>
        )}
        {(plan?.error || job?.state === "failed") && (
          <pre className="trial-error" role="alert">
            {plan?.error ?? job?.text}
          </pre>
        )}
        <div className="advice-line">
          <span className="advice-text muted" role="status">
            {running ? `${job.text}…` : job?.state === "cancelled" && "Cancelled."}
          </span>
          <button type="button" className="button" onClick={running ? cancel : onClose}>
            {running ? "Stop" : "Cancel"}
          </button>
          <button type="submit" className="button primary" disabled={!ready}>
            Compile and compare
          </button>
        </div>
      </form>
    </Dialog>
  );
}

/** The dialog takes the keyboard once it is shown, which is after its fields are there. */
const focusFirst = (input: HTMLInputElement | null) => input?.setAttribute("autofocus", "");
