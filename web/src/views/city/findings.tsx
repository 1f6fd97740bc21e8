import type { CityFinding } from "../../api/generated";

export type FindingKind = CityFinding["kind"];

/** The gravest first. Each has a shape of its own, so that no colour has to be told from another. */
export const findingKinds: Record<FindingKind, { title: string; grave: boolean; path: string }> = {
  "parse-failure": { title: "failed to parse", grave: true, path: "m5 5 6 6m0-6-6 6" },
  "odr-violation": { title: "ODR violation", grave: true, path: "M4.5 6.5h7m-7 3h7M10 4l-4 8" },
  "unsafe-call": { title: "unsafe call", grave: true, path: "M8 4v5m0 2.7v.1" },
  "dependency-cycle": { title: "dependency cycle", grave: false, path: "M11.4 9A3.5 3.5 0 1 1 11 6.2m.4-2.2v2.5H9" },
  "global-variable": { title: "global variable", grave: false, path: "M10.6 5.7A3.4 3.4 0 1 0 11.4 8.3H8.5" },
  "public-data-member": { title: "public data member", grave: false, path: "M6 12V4.5h2.6a2.2 2.2 0 0 1 0 4.4H6" },
};

export function FindingIcon({ kind }: { kind: FindingKind }) {
  return (
    <svg className="city-icon" data-grave={findingKinds[kind].grave} viewBox="0 0 16 16" aria-hidden="true">
      <circle cx="8" cy="8" r="7.4" />
      <path d={findingKinds[kind].path} />
    </svg>
  );
}
