import { create } from "zustand";
import type { Focus } from "../api/generated";
import type { TrialTarget } from "../views/advice/trial";

export type ShellDialog =
  { kind: "palette" | "modules" | "keys" } | { kind: "name"; focus: Focus } | { kind: "trial"; target: TrialTarget };

export const useDialog = create<{ dialog: ShellDialog | null }>(() => ({ dialog: null }));

export const showDialog = (dialog: ShellDialog | null) => useDialog.setState({ dialog });
