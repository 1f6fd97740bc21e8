import { useMemo } from "react";
import { useQuery } from "../../api/useQuery";
import { useSubject } from "../../state/program";
import { useSlice } from "../../state/slice";

/** The lines of a file that are in the slice; null without a slice, and until they are known. */
export function useSliceLines(file: string | null): Set<number> | null {
  const { slice } = useSlice();
  const subject = useSubject();
  const query = useQuery("slice-marks", slice && file !== null ? { subject, slice, file } : null, "background");
  const answer = query.pending || query.failed ? undefined : query.answer;
  return useMemo(() => (answer ? new Set(answer.lines) : null), [answer]);
}
