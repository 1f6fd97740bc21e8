import type { FindingCount, ProgramFacts } from "../../api/generated";

export type FindingKind = FindingCount["kind"];

export const findingKinds: Record<FindingKind, { one: string; many: string; gravity: "error" | "warning" | "note" }> = {
  "parse-failure": { one: "Parse failure", many: "Parse failures", gravity: "error" },
  "odr-violation": { one: "ODR violation", many: "ODR violations", gravity: "error" },
  "unsafe-call": { one: "Unsafe call", many: "Unsafe calls", gravity: "warning" },
  "dependency-cycle": { one: "Cycle", many: "Dependency cycles", gravity: "warning" },
  "global-variable": { one: "Global", many: "Global variables", gravity: "note" },
  "public-data-member": { one: "Public member", many: "Public data members", gravity: "note" },
};

export function FromBinary({ basis }: { basis?: ProgramFacts["basis"] }) {
  return (
    basis === "binary" && (
      <span
        className="badge"
        title="Inferred from optimized code and debug information. For the source's own, open its folder with the binary."
      >
        from the binary
      </span>
    )
  );
}
