import type { WaitTableRow } from "../../api/generated";
import { duration } from "../../ui/format";
import { percent } from "../cost/measures";

export const waitTitles: Record<WaitTableRow["kind"], string> = {
  "late-sender": "Late sender",
  "late-receiver": "Late receiver",
  barrier: "Barrier",
  collective: "Collective",
  lock: "Lock",
  join: "Join",
  condition: "Condition",
};

export const percentOf = (part: number, whole: number) => percent(whole > 0 ? part / whole : 0);

/** The lane that has most of something, with its share unless that is all. */
export const mainLane = (lane: string, part: number, whole: number) =>
  part < whole ? `${lane} (${Math.round((100 * part) / whole)}%)` : lane;

export const digestNotice = (stepNanos: number) =>
  `This is a digest: it has totals of the whole run, and what took most of each ${duration(stepNanos)}. ` +
  "It has no single calls or messages, no totals for a time window, and no critical path.";
