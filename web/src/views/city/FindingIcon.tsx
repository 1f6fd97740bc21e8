import { type FindingKind, findingKinds } from "../program/parts";

/** Each kind has a shape of its own, so that no colour has to be told from another. */
const shapes: Record<FindingKind, string> = {
  "parse-failure": "m5 5 6 6m0-6-6 6",
  "odr-violation": "M4.5 6.5h7m-7 3h7M10 4l-4 8",
  "unsafe-call": "M8 4v5m0 2.7v.1",
  "dependency-cycle": "M11.4 9A3.5 3.5 0 1 1 11 6.2m.4-2.2v2.5H9",
  "global-variable": "M10.6 5.7A3.4 3.4 0 1 0 11.4 8.3H8.5",
  "public-data-member": "M6 12V4.5h2.6a2.2 2.2 0 0 1 0 4.4H6",
};

export function FindingIcon({ kind }: { kind: FindingKind }) {
  return (
    <svg className="city-icon" data-gravity={findingKinds[kind].gravity} viewBox="0 0 16 16" aria-hidden="true">
      <circle cx="8" cy="8" r="7.4" />
      <path d={shapes[kind]} />
    </svg>
  );
}
