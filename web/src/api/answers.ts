import type { AnswerOf, Purpose, QueryName, RequestOf } from "./backend";
import { ask, useConnection } from "./client";
import { afterFrame, expectAnswer } from "./delivery";

export type Outcome = { request: unknown; answer?: unknown; error?: unknown };

/** `foresee` is told of the answer as it arrives, and `show` when the views are to draw it. */
export type Watcher = { show(): void; foresee?(answer: unknown): void };

type Entry = { outcome?: Outcome; watchers: Set<Watcher>; abort: AbortController };

/** Answers that no view shows are kept up to this number, so that going back is instant. */
const KEPT = 160;

/** In the order of last use. */
const entries = new Map<string, Entry>();

/** The order of a request's own fields doesn't matter. */
export const keyOf = (revision: number, name: QueryName, request: object) =>
  JSON.stringify([name, Object.fromEntries(Object.entries(request).sort(([a], [b]) => (a < b ? -1 : 1))), revision]);

export const outcomeOf = (key: string) => entries.get(key)?.outcome;

/** Views that ask the same question share one request, which is dropped when the last of them loses interest. */
export function watch(key: string, watcher: Watcher, purpose: Purpose): () => void {
  const entry = entries.get(key) ?? start(key, purpose);
  entries.delete(key);
  entries.set(key, entry);
  entry.watchers.add(watcher);
  return () => {
    entry.watchers.delete(watcher);
    if (entry.watchers.size > 0) return;
    if (entry.outcome?.answer === undefined) {
      entry.abort.abort();
      entries.delete(key);
    }
    for (const [oldKey, old] of entries) {
      if (entries.size <= KEPT) break;
      if (old.watchers.size === 0) entries.delete(oldKey);
    }
  };
}

/** Asks what a view is about to ask, so that the answer is drawn in the same frame as those under way. */
export function prefetch<Q extends QueryName>(name: Q, request: RequestOf<Q>, then?: (answer: AnswerOf<Q>) => void) {
  const key = keyOf(useConnection.getState().revision, name, request);
  const show = () => {
    const answer = outcomeOf(key)?.answer;
    if (answer !== undefined) then?.(answer as AnswerOf<Q>);
    unwatch();
  };
  const unwatch = watch(key, { show }, "view");
  if (outcomeOf(key) !== undefined) show();
}

function start<Q extends QueryName>(key: string, purpose: Purpose): Entry {
  const [name, request, revision] = JSON.parse(key) as [Q, RequestOf<Q>, number];
  // An answer that a refresh left as it was keeps its identity, so that nothing is rebuilt from it.
  const before = outcomeOf(keyOf(revision - 1, name, request));
  const entry: Entry = { watchers: new Set(), abort: new AbortController() };
  const deliver = purpose === "view" ? expectAnswer() : (show: () => void) => show();
  const finish = (outcome: Outcome) =>
    deliver(() => {
      entry.outcome = outcome;
      for (const watcher of entry.watchers) watcher.show();
    });
  const arrive = (answer: AnswerOf<Q>) => {
    for (const watcher of entry.watchers) watcher.foresee?.(answer);
    finish(before && JSON.stringify(before.answer) === JSON.stringify(answer) ? before : { request, answer });
  };
  const send = () => ask(name, request, { signal: entry.abort.signal, purpose });
  (purpose === "view" ? send() : afterFrame().then(send)).then(arrive, (error) => finish({ request, error }));
  return entry;
}
