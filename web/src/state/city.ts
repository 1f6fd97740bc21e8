import { create } from "zustand";

/** An empty text leaves the choice to the view. */
const DEFAULTS = {
  /** The keys of metrics. */
  height: "",
  footprint: "",
  colour: "",
  /** "flat" for the treemap. */
  form: "",
  /** Which calls are drawn: "none", "all", or those "from" or "to" the selection; else those of its file. */
  calls: "",
  /** How many pairs of files, those with the most calls. */
  most: "",
  /** The one kind of call, and the folder that either end lies in. */
  kind: "",
  folder: "",
  /** The one kind of finding, or "none". */
  findings: "",
};

export type CitySettings = typeof DEFAULTS;

export const useCitySettings = create<CitySettings>(() => DEFAULTS);

export const formatCity = (settings: CitySettings) =>
  Object.entries(settings)
    .flatMap(([name, value]) => (value ? [`${name}:${value.replace(/[%,]/g, encodeURIComponent)}`] : []))
    .join();

export function parseCity(text = ""): CitySettings {
  const parts = text.split(",");
  const read = (name: string) => parts.find((part) => part.startsWith(`${name}:`))?.slice(name.length + 1) ?? "";
  const entries = Object.keys(DEFAULTS).map((name) => [name, read(name).replace(/%25|%2C/g, decodeURIComponent)]);
  return Object.fromEntries(entries);
}
