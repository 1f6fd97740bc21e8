import type { Place } from "../api/generated";

const grouped = new Intl.NumberFormat("en-US");

export const count = (n: number) => grouped.format(n);

export const plural = (n: number, one: string, many = `${one}s`) => `${count(n)} ${n === 1 ? one : many}`;

export function bytes(n: number): string {
  const units = ["B", "KiB", "MiB", "GiB"];
  const power = Math.min(Math.floor(Math.log2(Math.max(n, 1)) / 10), units.length - 1);
  return `${(n / 1024 ** power).toFixed(power === 0 ? 0 : 1)} ${units[power]}`;
}

export const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export const shortPlace = ({ file, line }: Place) => `${baseName(file)}:${line}`;

/** Joins the class names that apply. */
export const classes = (...names: (string | false | null | undefined)[]) => names.filter(Boolean).join(" ");

/** For narrow columns: a C++ name's last part, without scope, template arguments and parameters. */
export function shortName(name: string): string {
  let plain = "";
  let depth = 0;
  for (const token of name.match(/operator ?(?:\(\)|\[\]|[-+*/%^&|~!=<>,]+)|./gs) ?? []) {
    if (token.length === 1 && "<([{".includes(token)) depth++;
    else if (token.length === 1 && ">)]}".includes(token)) depth--;
    else if (depth === 0) plain += token;
  }
  // An elided name may have lost some of its brackets.
  const last =
    depth === 0
      ? plain
          .replace(/( const| volatile| &&?| )+$/, "")
          .split("::")
          .at(-1)
      : undefined;
  return last?.replace(/^(?!operator).* /, "") || name;
}
