import { create } from "zustand";
import type { Focus } from "../api/generated";

export type ShellDialog = { kind: "palette" | "modules" | "keys" } | { kind: "name"; focus: Focus };

export const useDialog = create<{ dialog: ShellDialog | null }>(() => ({ dialog: null }));

export const showDialog = (dialog: ShellDialog | null) => useDialog.setState({ dialog });
