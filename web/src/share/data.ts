import type { Place, SharedReport, SharedReportSource } from "../api/generated";

const holder = document.getElementById("report") as HTMLElement;

/** All that the page shows. It asks nothing of any server. */
export const report: SharedReport = JSON.parse(holder.textContent);
export const made = holder.dataset.made;
export const profiled = report.event !== null;

export const lineCount = ({ texts }: SharedReportSource) => texts.reduce((sum, { lines }) => sum + lines.length, 0);

/** The text of a line, if it is embedded. */
export function textAt(place: Place | null): string | undefined {
  if (place === null) return undefined;
  const texts = report.files.find(({ name }) => name === place.file)?.texts;
  const text = texts?.findLast(({ first }) => first <= place.line);
  return text?.lines[place.line - text.first]?.trim();
}
