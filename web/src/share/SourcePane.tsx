import { memo, useMemo } from "react";
import type { SharedFunctionExcerpt, SharedFunctionLine, SharedReportSource } from "../api/generated";
import { linesFocus } from "../state/selection";
import { Empty } from "../ui/controls";
import { baseName, classes } from "../ui/format";
import { LoopBadge } from "../ui/LoopBadge";
import { colourLines, type Token } from "../views/source/languages";
import { ShareCell } from "./cells";
import { lineCount, profiled, report } from "./data";
import type { Links, Reach } from "./links";
import { pick } from "./navigation";
import { Pane } from "./Pane";
import { absences } from "./pages";

type Row = { number: number; tokens?: Token[]; index: number; line?: SharedFunctionLine; afterGap: boolean };

/** Text that starts inside a C comment is coloured as if that were opened just before. */
function colour({ texts, language }: SharedReportSource): Map<number, Token[]> {
  const tokens = new Map<number, Token[]>();
  for (const { first, lines } of texts) {
    const inComment = !language.startsWith("fortran") && /\/\*|\*\//.exec(lines.join("\n"))?.[0] === "*/";
    const coloured = colourLines([inComment ? "/*" : "", ...lines], language).slice(1);
    for (const [i, line] of coloured.entries()) tokens.set(first + i, line);
  }
  return tokens;
}

function rowsOf(file: SharedReportSource, excerpts: SharedFunctionExcerpt[], lines: SharedFunctionLine[]): Row[] {
  const tokens = colour(file);
  const indexes = new Map(lines.flatMap((it, index) => (it.file === excerpts[0]?.file ? [[it.line, index]] : [])));
  return excerpts.flatMap(({ first, last }, part) =>
    Array.from({ length: last - first + 1 }, (_, i) => {
      const index = indexes.get(first + i) ?? -1;
      const afterGap = i === 0 && part > 0 && tokens.size > 0;
      return { number: first + i, tokens: tokens.get(first + i), index, line: lines[index], afterGap };
    }).filter((row) => row.line || row.tokens),
  );
}

type SourcePaneProps = { links: Links; reach: Reach; inclusive: boolean };

/** The function's own file, and then those of what was inlined into it. */
export function SourcePane({ links: { code }, reach, inclusive }: SourcePaneProps) {
  const files = useMemo(
    () =>
      [...new Set(code.excerpts.map(({ file }) => file))].flatMap((index) => {
        const file = report.files[index];
        const own = code.excerpts.filter((excerpt) => excerpt.file === index);
        return file ? [{ file, rows: rowsOf(file, own, code.lines) }] : [];
      }),
    [code],
  );
  if (code.lines.length === 0) {
    return <Empty title="No source lines are recorded">This code was built without debug information.</Empty>;
  }
  const costOf = (line?: SharedFunctionLine) => (inclusive ? line?.total : line?.self) ?? 0;
  const peak = code.lines.reduce((most, line) => Math.max(most, costOf(line)), 0);
  return (
    <Pane name="Source" className="share-source">
      {files.map(({ file, rows }) => (
        // biome-ignore lint/a11y/useSemanticElements: a group of a list box's options
        <div key={file.name} role="group" aria-label={file.name}>
          <div className="share-file" title={file.name} aria-hidden="true">
            <span>
              <strong>{baseName(file.name)}</strong> {lineCount(file) === 0 && absences[file.state]}
              {file.state === "newer" && "has changed since the build, so lines may not match"}
            </span>
          </div>
          {rows.map((row) => (
            <Line
              key={row.number}
              file={file.name}
              row={row}
              selected={reach.lines.get(row.index)}
              cost={costOf(row.line)}
              peak={peak}
            />
          ))}
        </div>
      ))}
    </Pane>
  );
}

type LineProps = { file: string; row: Row; selected?: "whole" | "part"; cost: number; peak: number };

const Line = memo(function Line({ file, row: { number, tokens, line, afterGap }, selected, cost, peak }: LineProps) {
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the pane has the focus and the keys
    <div
      role="option"
      className={classes("row", !line && "no-code", afterGap && "after-gap")}
      aria-selected={selected !== undefined}
      aria-disabled={!line}
      data-line={number}
      data-selected={line && (selected ?? "none")}
      data-cost={cost}
      onClick={line && (() => pick(linesFocus(file, number), "Source"))}
    >
      {profiled && <ShareCell share={cost} peak={peak} />}
      <span className="share-number">{number}</span>
      <span className="share-text">
        {tokens?.map(({ text, classes }, i) => (
          <span key={i} className={classes || undefined}>
            {text}
          </span>
        )) ?? <span className="muted">line {number}</span>}
      </span>
      {line?.badges.map((badge) => (
        <LoopBadge key={badge.text} badge={badge} />
      ))}
    </div>
  );
});
