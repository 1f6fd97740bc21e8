import { create } from "zustand";
import {
  type AnswerOf,
  type AskOptions,
  type Backend,
  type FailureKind,
  QueryFailure,
  type QueryName,
  type RequestOf,
} from "./backend";

type Connection = {
  trouble: Exclude<FailureKind, "failed"> | null;
  /** Part of every cached answer's key. */
  revision: number;
};

export const useConnection = create<Connection>(() => ({ trouble: null, revision: 0 }));

let backend: Backend;

export function connect(to: Backend) {
  backend = to;
}

/** Asks once, uncached: for writes and for what a key press needs. What a view shows comes from `useQuery`. */
export async function ask<Q extends QueryName>(name: Q, request: RequestOf<Q>, options?: AskOptions) {
  try {
    return (await backend.ask(name, request, options)) as AnswerOf<Q>;
  } catch (error) {
    if (error instanceof QueryFailure && error.kind !== "failed") useConnection.setState({ trouble: error.kind });
    throw error;
  }
}

/** Makes every view, in pop-outs too, ask again. Call it after a write. */
export function refresh() {
  useConnection.setState(({ revision }) => ({ revision: revision + 1 }));
}

/** The line to show for a failed query, or null when a banner already explains it. */
export function explain(error: unknown): string | null {
  if (error instanceof QueryFailure && error.kind !== "failed") return null;
  return error instanceof Error ? error.message : String(error);
}
