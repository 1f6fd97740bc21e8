import { useCallback, useState, useSyncExternalStore } from "react";
import { useViewStatus } from "../dock/viewContext";
import { keyOf, type Outcome, outcomeOf, watch } from "./answers";
import type { AnswerOf, QueryName, RequestOf } from "./backend";
import { explain, useConnection } from "./client";
import { type Asking, useAskingAhead, withSelection } from "./foresight";

export type QueryState<Q extends QueryName> = {
  /** The latest answer. While `pending`, it is that of an earlier request, so that nothing flickers. */
  answer: AnswerOf<Q> | undefined;
  /** The request that `answer` belongs to. */
  asked: RequestOf<Q> | undefined;
  pending: boolean;
  /** The current request failed. */
  failed: boolean;
  error: string | null;
};

/**
 * Keeps the answer to a request, which is compared by value; null asks nothing. The view around the caller counts as
 * unsettled while the request is under way, and shows its error, unless it is asked in the background.
 *
 * A request with a `selection` is also asked ahead, with that of the user's aim. Where more than that would change, the
 * last argument says what the request would become.
 */
export function useQuery<Q extends QueryName>(
  name: Q,
  request: RequestOf<Q> | null,
  how: "background" | Asking<Q> = (selection) => withSelection(request, selection),
): QueryState<Q> {
  const mode = how === "background" ? how : undefined;
  const revision = useConnection((connection) => connection.revision);
  const key = request === null ? null : keyOf(revision, name, request);
  const subscribe = useCallback(
    (show: () => void) => (key === null ? () => {} : watch(key, { show }, mode ?? "view")),
    [key, mode],
  );
  const outcome = useSyncExternalStore(subscribe, () => (key === null ? undefined : outcomeOf(key)));
  useAskingAhead(name, how === "background" ? () => null : how);

  const [kept, keep] = useState<Outcome>();
  const shown = key === null ? undefined : outcome?.answer === undefined ? kept : outcome;
  if (shown !== kept) keep(shown);

  const pending = key !== null && outcome === undefined;
  const failed = outcome !== undefined && outcome.answer === undefined;
  const error = failed ? explain(outcome.error) : null;
  useViewStatus(pending && !mode, mode ? null : error);
  return {
    answer: shown?.answer as AnswerOf<Q> | undefined,
    asked: shown?.request as RequestOf<Q> | undefined,
    pending,
    failed,
    error,
  };
}
