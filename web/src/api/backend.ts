import type { Queries } from "./generated";

export type QueryName = keyof Queries;
export type RequestOf<Q extends QueryName> = Queries[Q]["request"];
export type AnswerOf<Q extends QueryName> = Queries[Q]["answer"];

/** Where answers come from. Views reach it only through `useQuery` and `ask`. */
export interface Backend {
  ask<Q extends QueryName>(name: Q, request: RequestOf<Q>, signal?: AbortSignal): Promise<AnswerOf<Q>>;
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

const failureKinds: Record<number, FailureKind> = { 401: "unauthorized", 409: "changed" };

export function httpBackend(token: () => string): Backend {
  return {
    async ask(name, request, signal) {
      const response = await fetch(`/ui/${name}`, {
        method: "POST",
        headers: { Authorization: `Bearer ${token()}`, "Content-Type": "application/json" },
        body: JSON.stringify(request),
        signal,
      }).catch(() => {
        throw new QueryFailure(signal?.aborted ? "failed" : "unreachable", "The server did not answer.");
      });
      if (response.ok) return response.json();
      const body: { error?: string } = await response.json().catch(() => ({}));
      const message = body.error ?? `The server answered with status ${response.status}.`;
      throw new QueryFailure(failureKinds[response.status] ?? "failed", message);
    },
  };
}
