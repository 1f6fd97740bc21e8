import type { RemarkTableRow } from "../../api/generated";

export const topics: Record<RemarkTableRow["topic"], string> = {
  vectorization: "Vectorization",
  slp: "Block vectorization",
  inlining: "Inlining",
  unrolling: "Unrolling",
  hoisting: "Hoisting",
  "loop-nest": "Loop nest",
  idiom: "Idiom",
  prefetching: "Prefetching",
  pipelining: "Pipelining",
  parallelization: "Parallelization",
  other: "Other",
};

export const outcomes: Record<RemarkTableRow["outcome"], string> = { done: "done", refused: "refused", note: "note" };

export const causes: Record<NonNullable<RemarkTableRow["cause"]>, string> = {
  aliasing: "Aliasing",
  dependence: "Dependence",
  "reduction-order": "Reduction order",
  call: "Call",
  "control-flow": "Control flow",
  "trip-count": "Trip count",
  "access-pattern": "Access pattern",
  "cost-model": "Cost model",
  other: "Other",
};
