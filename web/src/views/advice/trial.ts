import { ask } from "../../api/client";
import type { Advice, Scope, TrialJob } from "../../api/generated";
import { notify } from "../../state/notice";
import { select } from "../../state/selection";
import { useWorkspace } from "../../state/workspace";
import { openDiff } from "../compare/actions";
import { focusOf } from "./useAdvice";

/** A piece of advice, or else a function, whose unit is compiled. */
export type TrialTarget = { advice: Advice } | { module: string; symbol: string };

export function requestOf(target: TrialTarget, scope: Scope, flags: string, withoutPatch: boolean, dryRun: boolean) {
  const advice = "advice" in target ? target.advice : null;
  const { module, symbol } = "advice" in target ? target.advice : target;
  return { scope, advice: advice?.id ?? null, module, symbol, flags, withoutPatch, dryRun };
}

export const asTyped = (words: string[]) =>
  words.map((word) => (/^[\w./+=,:@%-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");

/** Shows a finished trial beside what it started from. */
export async function compare(job: TrialJob, target: TrialTarget) {
  useWorkspace.setState({ workspace: await ask("workspace", {}) });
  if ("advice" in target && target.advice.module !== null) {
    select({ module: target.advice.module, focus: focusOf(target.advice) });
  }
  if (job.oldSubject !== null && job.newSubject !== null) openDiff(job.oldSubject, job.newSubject);
  notify(`Trial ${job.id}${job.verified ? ", verified" : ""}: ${job.text}.`);
}
