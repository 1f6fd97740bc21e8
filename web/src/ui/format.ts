import type { Place } from "../api/generated";

const grouped = new Intl.NumberFormat("en-US");

export const count = (n: number) => grouped.format(n);

/** A measure that needn't be whole, to a few significant digits. */
export const decimal = (n: number, digits = 3) => n.toLocaleString("en-US", { maximumSignificantDigits: digits });

export const plural = (n: number, one: string, many = `${one}s`) => `${count(n)} ${n === 1 ? one : many}`;

export function bytes(n: number): string {
  const units = ["B", "KiB", "MiB", "GiB"];
  const power = Math.min(Math.floor(Math.log2(Math.max(n, 1)) / 10), units.length - 1);
  return `${(n / 1024 ** power).toFixed(power === 0 ? 0 : 1)} ${units[power]}`;
}

export function duration(nanos: number): string {
  const units = ["ns", "µs", "ms", "s"];
  const power = Math.min(Math.floor(Math.log10(Math.max(Math.abs(nanos), 1)) / 3), units.length - 1);
  return nanos === 0 ? "0 s" : `${decimal(nanos / 1000 ** power)} ${units[power]}`;
}

export const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export const shortPlace = ({ file, line }: Place) => `${baseName(file)}:${line}`;

/** Joins the class names that apply. */
export const classes = (...names: (string | false | null | undefined)[]) => names.filter(Boolean).join(" ");
