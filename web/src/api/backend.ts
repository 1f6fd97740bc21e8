import type { Queries } from "./generated";

export type QueryName = keyof Queries;
export type RequestOf<Q extends QueryName> = Queries[Q]["request"];
export type AnswerOf<Q extends QueryName> = Queries[Q]["answer"];

/** A view waits for the answer, or shows it whenever it comes. */
export type Purpose = "view" | "background";
export type AskOptions = { signal?: AbortSignal; purpose?: Purpose };

/** Where answers come from. Views reach it only through `useQuery` and `ask`. */
export interface Backend {
  ask<Q extends QueryName>(name: Q, request: RequestOf<Q>, options?: AskOptions): Promise<AnswerOf<Q>>;
}

/** Every kind but "failed" is a state of the whole page, which a banner explains. */
export type FailureKind = "unreachable" | "unauthorized" | "changed" | "failed";

export class QueryFailure extends Error {
  constructor(
    readonly kind: FailureKind,
    message: string,
  ) {
    super(message);
  }
}
