import type { ReactNode } from "react";
import { useProgram } from "../state/program";
import { Empty } from "../ui/controls";
import { Progress } from "../ui/Progress";
import { useViewStatus } from "./viewContext";

/** Holds a view back until the whole program is read. Its questions would keep those of other views waiting. */
export function ProgramGate({ children }: { children: ReactNode }) {
  const { answer, failed } = useProgram();
  useViewStatus(!failed && !answer?.facts);
  if (answer?.facts) return children;
  return (
    !failed &&
    answer && (
      <Empty title="Modelling the program">
        <Progress stage={answer.stage} />
      </Empty>
    )
  );
}
