import { create } from "zustand";
import type { Queries } from "../api/generated";
import { type Counting, parseCounting } from "./counting";
import { recall, remember } from "./storage";

type Syntax = Queries["disassembly"]["request"]["syntax"];

export const themes = ["system", "light", "dark"] as const;
export type Settings = { theme: (typeof themes)[number]; syntax: Syntax; syncHover: boolean; counting: Counting };

export const useSettings = create<Settings>(() => ({
  theme: themes.find((theme) => theme === recall("theme")) ?? "system",
  syntax: recall("syntax") === "intel" ? "intel" : "att",
  syncHover: recall("syncHover") !== "false",
  counting: parseCounting(recall("counting")),
}));

export const useSyntax = () => useSettings((settings) => settings.syntax);

/** Keeps the settings for the next visit, and `data-theme` on the root element at "light" or "dark". */
export function applySettings() {
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  const paint = () => {
    const { theme } = useSettings.getState();
    document.documentElement.dataset.theme = theme === "system" ? (systemDark.matches ? "dark" : "light") : theme;
  };
  paint();
  systemDark.addEventListener("change", paint);
  useSettings.subscribe(({ theme, syntax, syncHover, counting }) => {
    remember("theme", theme);
    remember("syntax", syntax);
    remember("syncHover", String(syncHover));
    remember("counting", JSON.stringify(counting));
    paint();
  });
}
