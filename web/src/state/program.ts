import { useEffect } from "react";
import { create } from "zustand";
import { useQuery } from "../api/useQuery";
import { useSelectionStore } from "./selection";

const POLL_MS = 300;

/** All views share it, so that one which opens late starts from the latest answer. */
const useAttempt = create(() => 0);

export const useSubject = () => useSelectionStore((state) => state.scope.subject);

/** Has the subject's whole program read, and follows how far that is. */
export function useProgram() {
  const attempt = useAttempt();
  const query = useQuery("program", { subject: useSubject(), attempt });
  const isUnderWay = !query.pending && !query.failed && query.answer?.facts === null;
  useEffect(() => {
    if (!isUnderWay) return;
    const timer = setTimeout(() => useAttempt.setState(attempt + 1, true), POLL_MS);
    return () => clearTimeout(timer);
  }, [isUnderWay, attempt]);
  return query;
}
