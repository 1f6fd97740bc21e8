import type { Compared, Focus, Scope, TimeWindow } from "../api/generated";
import type { Slice } from "./slice";

const VERSION = "1";

/** What a link holds. It is all in the fragment, which browsers don't send and don't limit to a few kilobytes. */
export type Link = {
  module: string | null;
  focus: Focus | null;
  scope: Scope;
  layout: string | null;
  compared?: Compared;
  /** The slice that is lit, where it is not the focus. */
  slice?: Slice;
  /** The City view's settings, as `formatCity` writes them. */
  city?: string;
};

const escaped = (text: string) => encodeURIComponent(text).replace(/%2C|%2F|%3A/g, decodeURIComponent);

export function formatLink({ module, focus, scope, layout, compared, city, slice }: Link): string {
  const { subject, lanes, window } = scope;
  const counted = { subject, lanes: lanes.join(), window: window && `${window.start}:${window.end}` };
  const sides = { ...compared, pinned: compared?.pinned && JSON.stringify(compared.pinned) };
  const lit = focus?.kind === "slice" ? null : slice;
  const picked = { slice: lit && JSON.stringify(lit), focus: focus && JSON.stringify(focus) };
  const parts = { v: VERSION, layout, module, ...counted, ...sides, city, ...picked };
  const present = Object.entries(parts).flatMap(([name, value]) => (value ? [`${name}=${escaped(value)}`] : []));
  return `#${present.join("&")}`;
}

/** Keeps what can be read of a link; `problem` says what could not. */
export function parseLink(fragment: string): Link & { problem: string | null } {
  const empty = {
    module: null,
    focus: null,
    scope: { subject: null, lanes: [], window: null },
    layout: null,
    problem: null,
  };
  const parts = new URLSearchParams(fragment.replace(/^#/, ""));
  if (parts.size === 0) return empty;
  if (parts.get("v") !== VERSION) {
    return { ...empty, problem: "This link is damaged or from another version of Optweave, so it was ignored." };
  }
  const lanes = parts.get("lanes")?.split(",") ?? [];
  const scope = { subject: parts.get("subject"), lanes, window: parseWindow(parts.get("window") ?? "") };
  const slice = parseJson(parts.get("slice") ?? "");
  const link = {
    ...empty,
    scope,
    module: parts.get("module"),
    layout: parts.get("layout"),
    compared: parseCompared(parts),
    slice: isFocus(slice) && slice.kind === "slice" ? slice : undefined,
    city: parts.get("city") ?? undefined,
  };
  const text = parts.get("focus");
  if (text === null) return link;
  const focus = parseJson(text);
  return isFocus(focus) ? { ...link, focus } : { ...link, problem: "The link's selection is damaged and was ignored." };
}

function parseCompared(parts: URLSearchParams): Compared | undefined {
  const pin = parseJson(parts.get("pinned") ?? "");
  const pinned =
    isObject(pin) && isText(pin.module) && isFocus(pin.focus) ? { module: String(pin.module), focus: pin.focus } : null;
  const compared = { old: parts.get("old"), new: parts.get("new"), pinned };
  return Object.values(compared).some(Boolean) ? compared : undefined;
}

function parseWindow(text: string): TimeWindow | null {
  const [start = 0, end = 0] = text.split(":").map(Number);
  return Number.isSafeInteger(start) && Number.isSafeInteger(end) && start < end ? { start, end } : null;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

type Fields = Record<string, unknown>;
const isObject = (value: unknown): value is Fields => typeof value === "object" && value !== null;
const isText = (value: unknown) => typeof value === "string";
const isLine = (value: unknown) => Number.isInteger(value) && Number(value) >= 0 && Number(value) < 2 ** 31;
const isRange = (value: unknown) => isObject(value) && isText(value.first) && isText(value.last);
const isAnchored = ({ anchor }: Fields) =>
  isObject(anchor) && isText(anchor.module) && isText(anchor.symbol) && Array.isArray(anchor.inlinePath);

const shapes: Record<Focus["kind"], (focus: Fields) => boolean> = {
  lines: ({ file, first, last }) => isText(file) && isLine(first) && isLine(last) && Number(first) <= Number(last),
  function: isAnchored,
  loop: isAnchored,
  inlinedCall: isAnchored,
  callee: ({ name }) => isText(name),
  code: ({ ranges }) => Array.isArray(ranges) && ranges.every(isRange),
  variable: (focus) => isAnchored(focus) && isText(focus.name),
  slice: ({ file, line, column, name, direction }) =>
    isText(file) &&
    isLine(line) &&
    isLine(column) &&
    isText(name) &&
    (direction === "backward" || direction === "forward"),
};

const isFocus = (value: unknown): value is Focus =>
  isObject(value) && Object.entries(shapes).some(([kind, fits]) => kind === value.kind && fits(value));
