// Asks before the views do: about what the user aims at, and about what an answer leads to.
import { useContext, useEffect, useEffectEvent } from "react";
import { useIsOrigin, ViewContext } from "../dock/viewContext";
import { type Aim, useAim } from "../state/aim";
import { useSelection } from "../state/selection";
import { keyOf, outcomeOf, watch } from "./answers";
import type { AnswerOf, QueryName, RequestOf } from "./backend";
import { useConnection } from "./client";
import type { Selection } from "./generated";

/** `isOrigin` says whether the selection is made in the view that asks. */
export type Asking<Q extends QueryName> = (selection: Selection, isOrigin: boolean) => RequestOf<Q> | null;
type Foreseeing<Q extends QueryName> = (answer: AnswerOf<Q>, selection: Selection, isOrigin: boolean) => void;

/** Null for a request that names no selection. */
export const withSelection = <Request extends object>(request: Request | null, selection: Selection) =>
  request !== null && "selection" in request ? { ...request, selection } : null;

/** Asks about each aim, and drops the question when the aim moves on. */
export function useAskingAhead<Q extends QueryName>(name: Q, asking: Asking<Q>, then?: Foreseeing<Q>) {
  const view = useContext(ViewContext)?.id;
  const askAbout = useEffectEvent(({ selection, origin }: Aim) => {
    const request = asking(selection, origin === view);
    if (request === null) return undefined;
    const key = keyOf(useConnection.getState().revision, name, request);
    const foresee = (answer: unknown) => then?.(answer as AnswerOf<Q>, selection, origin === view);
    const known = outcomeOf(key)?.answer;
    if (known !== undefined) foresee(known);
    return watch(key, { show() {}, foresee }, "view");
  });
  useEffect(() => {
    let drop: (() => void) | undefined;
    const unsubscribe = useAim.subscribe(({ aim }) => {
      drop?.();
      drop = aim === null ? undefined : askAbout(aim);
    });
    return () => {
      unsubscribe();
      drop?.();
    };
  }, []);
}

/**
 * Tells of the answer about the selection before the views draw it, and of that about an aim. That is the time to
 * `prefetch` what the answer leads to.
 */
export function useForesight<Q extends QueryName>(name: Q, asking: Asking<Q>, then: Foreseeing<Q>) {
  const revision = useConnection((connection) => connection.revision);
  const selection = useSelection();
  const isOrigin = useIsOrigin();
  const request = selection.focus && asking(selection, isOrigin);
  const key = request === null ? null : keyOf(revision, name, request);
  const foresee = useEffectEvent((answer: unknown) => then(answer as AnswerOf<Q>, selection, isOrigin));
  useEffect(
    () => (key === null ? undefined : watch(key, { show() {}, foresee: (answer) => foresee(answer) }, "view")),
    [key],
  );
  useAskingAhead(name, asking, then);
}
