import type { Focus, LoopVerdict, LoopVerdictsAnswer } from "../../api/generated";
import { useQuery } from "../../api/useQuery";

/** The compiler's records can be large, so the Overview is shown before they are read. */
export function useVerdicts(module: string, loops: Focus[] | null): LoopVerdictsAnswer | undefined {
  const request = loops && { module, loops };
  const { answer, pending } = useQuery("loop-verdicts", request, "background");
  return pending ? undefined : answer;
}

export function Cause({ verdict }: { verdict: LoopVerdict | undefined }) {
  return (
    verdict?.cause && (
      <span className="overview-cause clip" title={verdict.summary ?? undefined}>
        {verdict.cause}
      </span>
    )
  );
}

export function RecordsGap({ verdicts }: { verdicts: LoopVerdictsAnswer | undefined }) {
  return (
    verdicts?.lacksRecords && (
      <div className="overview-gap">
        <strong>There are no compiler records, so nothing says why a loop is not vectorized.</strong>
        <div>
          Rebuild with <code>optweave build -- make</code>, or with your own build command after the dashes. The code
          stays the same.
        </div>
      </div>
    )
  );
}
