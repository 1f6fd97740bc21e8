import type { QueryName, RequestOf } from "./backend";
import { ask } from "./client";

export type Outcome = { request: unknown; answer?: unknown; error?: unknown };
type Entry = { outcome?: Outcome; watchers: Set<() => void>; abort: AbortController };

/** Answers that no view shows are kept up to this number, so that going back is instant. */
const KEPT = 80;

/** In the order of last use. */
const entries = new Map<string, Entry>();

export const keyOf = (revision: number, name: QueryName, request: unknown) => JSON.stringify([name, request, revision]);

export const outcomeOf = (key: string) => entries.get(key)?.outcome;

/** Views that ask the same question share one request, which is dropped when the last of them loses interest. */
export function watch(key: string, watcher: () => void): () => void {
  const entry = entries.get(key) ?? start(key);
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

function start(key: string): Entry {
  const [name, request, revision] = JSON.parse(key) as [QueryName, RequestOf<QueryName>, number];
  // An answer that a refresh left as it was keeps its identity, so that nothing is rebuilt from it.
  const before = outcomeOf(keyOf(revision - 1, name, request));
  const entry: Entry = { watchers: new Set(), abort: new AbortController() };
  const finish = (outcome: Outcome) => {
    entry.outcome = outcome;
    for (const watcher of entry.watchers) watcher();
  };
  ask(name, request, entry.abort.signal).then(
    (answer) =>
      finish(before && JSON.stringify(before.answer) === JSON.stringify(answer) ? before : { request, answer }),
    (error) => finish({ request, error }),
  );
  return entry;
}
