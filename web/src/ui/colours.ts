import { type CSSProperties, useSyncExternalStore } from "react";

/** Golden-angle steps keep the hues of names with close hashes apart. */
const HUE_STEP = 137.508;

/** A function's colour in every view. Give it the brief name, so that all instances of a template agree. */
export function functionColour(name: string, dark: boolean): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < name.length; i++) hash = Math.imul(hash ^ name.charCodeAt(i), 0x01000193);
  const hue = Math.round(((hash >>> 8) * HUE_STEP) % 360);
  const lightness = (dark ? 0.42 : 0.84) + (hash & 3) * 0.02;
  return `oklch(${lightness.toFixed(2)} 0.065 ${hue})`;
}

/** The one ramp for cost, from 0 to 1, as a CSS colour. Lightness alone tells its order. */
export function heat(level: number): string {
  const at = 200 * Math.min(1, Math.max(0, level || 0));
  return at <= 100
    ? `color-mix(in oklab, var(--heat-mid) ${Math.round(at)}%, var(--heat-low))`
    : `color-mix(in oklab, var(--heat-high) ${Math.round(at - 100)}%, var(--heat-mid))`;
}

/** The look of a figure on its heat. Only the hottest colours have enough contrast to be shown unthinned. */
export const heatBadge = (level: number) => ({
  className: "heat",
  style: { "--heat": heat(level) } as CSSProperties,
  "data-hot": level > 0.79,
});

function watchTheme(changed: () => void) {
  const observer = new MutationObserver(changed);
  observer.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  return () => observer.disconnect();
}

/** For a canvas, which must be painted again when the theme changes. */
export const useIsDark = () =>
  useSyncExternalStore(watchTheme, () => document.documentElement.dataset.theme === "dark");

export const themeColour = (name: string) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

/** Red, green and blue, from 0 to 1, of a variable of the theme that is written as #rrggbb. */
export function themeChannels(name: string): number[] {
  const hex = themeColour(name);
  const digits = hex.length === 4 ? hex.replace(/\w/g, "$&$&") : hex; // The build shortens what it can.
  return [1, 3, 5].map((at) => Number.parseInt(digits.slice(at, at + 2), 16) / 255);
}
