import { useState } from "react";
import type { QueryName, RequestOf } from "./backend";
import { type QueryState, useQuery } from "./useQuery";

/**
 * For a request that changes with every frame of a gesture. It asks one at a time, since dropping each for the next
 * would show nothing new until the gesture ends.
 */
export function useSteadyQuery<Q extends QueryName>(name: Q, wanted: RequestOf<Q> | null): QueryState<Q> {
  const [request, setRequest] = useState(wanted);
  const query = useQuery(name, request);
  if (!query.pending && JSON.stringify(request) !== JSON.stringify(wanted)) setRequest(wanted);
  return query;
}
