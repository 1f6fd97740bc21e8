import { useState } from "react";
import type { LoopEstimate, LoopReport } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useModule } from "../../state/selection";
import { recall, remember } from "../../state/storage";

export type Estimates = {
  /** By the machine loop's number. Empty until llvm-mca has answered for this nest. */
  byLoop: Map<number, LoopEstimate>;
  error: string | null;
  /** They come with the first estimate, as dozens of options would hold up the report. */
  cpus: string[];
  /** Null leaves the choice to the server. */
  cpu: string | null;
  choose(cpu: string | null): void;
};

/** The estimates of a report's nest, for the CPU that was last chosen for this architecture. */
export function useEstimates({ function: inFunction, nest }: LoopReport): Estimates {
  const module = useModule();
  const offer = useQuery("cpus", { module }, "background");
  const { cpus = [], architecture = "" } = offer.answer ?? {};
  const [chosen, setChosen] = useState<string>();
  const wanted = chosen ?? recall(`cpu.${architecture}`);
  const cpu = cpus.find((name) => name === wanted) ?? null;
  const loops = nest.flatMap(({ loop }) => loop ?? []);
  const request = offer.answer && loops.length > 0 ? { module, function: inFunction, loops, cpu } : null;
  const { answer, pending, failed, error } = useQuery("loop-estimates", request, "background");
  return {
    byLoop: new Map(pending || failed ? [] : answer?.loops.map((row) => [row.loop, row])),
    error: offer.error ?? error,
    cpus: answer === undefined && !failed ? [] : cpus,
    cpu,
    choose(name) {
      remember(`cpu.${architecture}`, name ?? "");
      setChosen(name ?? "");
    },
  };
}
