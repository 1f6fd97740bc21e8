import { useEffect, useMemo, useState } from "react";
import { expectAnswer } from "../../api/delivery";
import type { FlowGraph } from "../../api/generated";
import { useViewStatus } from "../../dock/viewContext";
import { type Layout, readLayout, toDot } from "./dot";

type Outcome = { layout?: Layout; error?: string };
type Job = { worker: Worker; waiting: Set<(outcome: Outcome) => void> };

const KEPT = 40;
const outcomes = new Map<string, Outcome>();
const jobs = new Map<string, Job>();
let idle: Worker | null = null;

function startWorker(): Worker {
  const worker = new Worker(new URL("./layout.worker.ts", import.meta.url), { type: "module" });
  worker.onerror = () => {
    idle = null; // It would never answer.
  };
  return worker;
}

/** Graphviz can't be interrupted, so cancelling ends its worker. One that finished is used again. */
function start(dot: string): Job {
  const worker = idle ?? startWorker();
  const job: Job = { worker, waiting: new Set() };
  idle = null;
  jobs.set(dot, job);
  const finish = (outcome: Outcome) => {
    jobs.delete(dot);
    for (const done of job.waiting) done(outcome);
  };
  const fail = (reason: string) => {
    worker.terminate();
    finish({ error: `The graph could not be laid out (${reason}). Try fewer hops or a smaller selection.` });
  };
  worker.onerror = (event) => fail(event.message || "its worker did not start");
  worker.onmessage = ({ data }: MessageEvent<{ json: string } | { error: string }>) => {
    if ("error" in data) return fail(data.error);
    idle?.terminate();
    idle = worker;
    const outcome = { layout: readLayout(data.json) };
    outcomes.set(dot, outcome);
    for (const old of [...outcomes.keys()].slice(0, -KEPT)) outcomes.delete(old);
    finish(outcome);
  };
  worker.postMessage(dot);
  return job;
}

function layOut(dot: string, done: (outcome: Outcome) => void): () => void {
  const job = jobs.get(dot) ?? start(dot);
  job.waiting.add(done);
  return () => {
    job.waiting.delete(done);
    if (job.waiting.size > 0 || jobs.get(dot) !== job) return;
    job.worker.terminate();
    jobs.delete(dot);
  };
}

/** Starts on a graph that may be shown next, if Graphviz is free. It counts as an answer, to be drawn with the others. */
export function layOutAhead(graph: FlowGraph) {
  const dot = toDot(graph);
  if (jobs.size > 0 || outcomes.has(dot)) return;
  const deliver = expectAnswer();
  start(dot).waiting.add(() => deliver(() => {}));
}

export type LaidOut<G = FlowGraph> = { graph: G; layout: Layout };

/** A graph with its layout. While that is under way, the last graph that had one. */
export function useLayout<G>(
  graph: G | null,
  dotOf: (graph: G) => string,
): { shown: LaidOut<G> | null; pending: boolean } {
  const dot = useMemo(() => (graph ? dotOf(graph) : null), [graph, dotOf]);
  const [latest, setLatest] = useState<{ dot: string; outcome: Outcome }>();
  const outcome = dot === null ? undefined : latest?.dot === dot ? latest.outcome : outcomes.get(dot);
  const pending = dot !== null && outcome === undefined;
  useEffect(() => {
    idle ??= startWorker(); // Graphviz loads while the user has yet to select.
  }, []);
  useEffect(() => (pending ? layOut(dot, (outcome) => setLatest({ dot, outcome })) : undefined), [pending, dot]);
  useViewStatus(pending, outcome?.error ?? null);

  const layout = outcome?.layout;
  const fresh = useMemo(() => (graph && layout ? { graph, layout } : null), [graph, layout]);
  const [kept, keep] = useState(fresh);
  if (!pending && kept !== fresh) keep(fresh);
  return { shown: pending ? kept : fresh, pending };
}
