import { useState } from "react";
import { prefetch } from "../api/answers";
import type { AnswerOf, QueryName, RequestOf } from "../api/backend";
import { useAskingAhead, withSelection } from "../api/foresight";
import type { Selection } from "../api/generated";
import { type QueryState, useQuery } from "../api/useQuery";
import { isAimedAt, useAim } from "../state/aim";
import { useSelectionStore } from "../state/selection";
import { type ListModel, ROW_HEIGHT, topFor, useViewport } from "./listModel";

/** Pages start at multiples of this, and reach at least half as far past both ends of what is in sight. */
const PAGE_STEP = 12;
const MAX_PAGE = 500;

type Page = { total: number; rows: unknown[] };
type Range = { offset: number; limit: number };
type PagedQuery = { [Q in QueryName]: [AnswerOf<Q>, RequestOf<Q>] extends [Page, Range] ? Q : never }[QueryName];
export type PagedModel<Q extends PagedQuery> = ListModel<AnswerOf<Q>["rows"][number]> &
  QueryState<Q> & {
    ahead?: PagedModel<Q>;
    /** Tells that a selection is about to make the list show this listing, from `top` on. */
    expect(selection: Selection, listing: Listing<Q>, top: number): void;
  };

/** The rows that a list of some height asks for when it is scrolled to `top`. */
const pageAt = (top: number, height: number): Range => ({
  offset: Math.max(0, Math.floor(top / PAGE_STEP - 0.5)) * PAGE_STEP,
  limit: Math.min(MAX_PAGE, Math.ceil(height / ROW_HEIGHT / PAGE_STEP + 2) * PAGE_STEP),
});

type Listing<Q extends PagedQuery> = Omit<RequestOf<Q>, keyof Range>;
type Paging<Q extends PagedQuery> = {
  start?: number;
  /** What is listed from the top once something is selected in another view, for a list that starts afresh then. */
  following?(selection: Selection): Listing<Q>;
  /** The row that such a list then reveals, given its first page. */
  revealing?(answer: AnswerOf<Q>): number | null;
};

/** The page that a list expects for an aim, which was taken while the selection had this `serial`. */
type Expected<Q extends PagedQuery> = {
  selection: Selection;
  serial: number;
  top: number;
  asked: RequestOf<Q>;
  answer: AnswerOf<Q>;
};

/** For a query that takes `offset` and `limit`: asks for the rows in sight. */
export function usePagedList<Q extends PagedQuery>(
  name: Q,
  request: Listing<Q> | null,
  { start = 0, following, revealing }: Paging<Q> = {},
): PagedModel<Q> {
  const viewport = useViewport(start);
  const { offset: wanted, limit } = pageAt(viewport.top, viewport.height);
  const [offset, setOffset] = useState(wanted);
  const paged = (listing: Listing<Q>, from: number) => ({ ...listing, offset: from, limit }) as RequestOf<Q>;
  const page = request && paged(request, offset);
  const query = useQuery(name, page, (selection, isOrigin) =>
    following && !isOrigin ? null : withSelection(page, selection),
  );
  // One page at a time: dropping each request for the next would show nothing during a fast scroll.
  if (offset !== wanted && (!query.pending || query.asked?.offset === offset)) setOffset(wanted);

  const serial = useSelectionStore((state) => state.serial);
  const [next, setNext] = useState<Expected<Q>>();
  const isAimed = useAim(({ aim }) => next !== undefined && aim?.selection === next.selection);
  const expect = (selection: Selection, listing: Listing<Q>, top: number) => {
    const asked = paged(listing, pageAt(top, viewport.height).offset);
    prefetch(name, asked, (answer) => isAimedAt(selection) && setNext({ selection, serial, top, asked, answer }));
  };
  useAskingAhead(
    name,
    (selection, isOrigin) => (following && !isOrigin ? paged(following(selection), 0) : null),
    (answer, selection) => {
      const row = revealing?.(answer) ?? 0;
      const top = (row + 1) * ROW_HEIGHT <= viewport.height ? 0 : topFor(row, viewport.height);
      if (following) expect(selection, following(selection), top);
    },
  );

  const modelOf = (state: QueryState<Q>): PagedModel<Q> => ({
    ...viewport,
    ...state,
    total: state.answer?.total ?? 0,
    offset: state.asked?.offset ?? 0,
    rows: state.answer?.rows ?? [],
    expect,
  });
  const isAhead = isAimed && next?.serial === serial && next.answer !== query.answer;
  return { ...modelOf(query), ahead: isAhead ? modelOf({ ...query, ...next }) : undefined };
}
