import { memo } from "react";
import type { Place, StatementRow, TransformedFacts } from "../../api/generated";
import { isCounterpart, useHover } from "../../state/hover";
import { baseName, classes, shortPlace } from "../../ui/format";
import { ROW_HEIGHT } from "../../ui/listModel";
import { lineStarts, tokenize, tokensByLine } from "./text";

/** As in transformed.css. */
const BLOCK_GAP = 6;

type StatementProps = {
  row: StatementRow;
  form: TransformedFacts["form"];
  /** That of the function itself. */
  file: string | null;
  columns: number;
  onFollow(from: number, to: number): void;
};

export const placesOf = (row: StatementRow): Place[] => (row.place ? [row.place, ...row.callSites] : []);

export const heightAt = (columns: number) => (row: StatementRow) =>
  row.kind === "label" ? ROW_HEIGHT + BLOCK_GAP : ROW_HEIGHT * lineStarts(row.text, columns).length;

export const Statement = memo(function Statement({ row, form, file, columns, onFollow }: StatementProps) {
  const previewed = useHover(({ hover }) => isCounterpart(hover, "statement", placesOf(row)));
  if (row.kind === "label") {
    return (
      <div className="statement block-start">
        <span className="block-name">{row.text}:</span>
        <span className="block-note clip" title={row.note}>
          {row.note}
        </span>
      </div>
    );
  }
  const starts = lineStarts(row.text, columns);
  return (
    <div
      className={classes("statement", row.kind, row.vector && "packed", previewed && "previewed")}
      data-place={row.place && shortPlace(row.place)}
    >
      <Origin row={row} file={file} inferred={form === "gimple"} />
      <span className="vector-mark" title={row.vector ? "Works on vectors" : undefined} />
      <code title={starts.length > 2 ? row.text : undefined}>
        {tokensByLine(tokenize(row.text, form), starts).map((tokens, line) => (
          <div key={starts[line]}>
            {tokens.map(({ kind, text }, i) => {
              const key = `${i} ${text}`;
              const target = kind === "label" ? row.targets.find(({ label }) => label === text) : undefined;
              return target ? (
                <button key={key} type="button" tabIndex={-1} onClick={() => onFollow(row.row, target.row)}>
                  {text}
                </button>
              ) : (
                <span key={key} data-token={kind}>
                  {text}
                </span>
              );
            })}
          </div>
        ))}
      </code>
    </div>
  );
});

type OriginProps = { row: StatementRow; file: string | null; inferred: boolean };

/** The line number, after its file if that is not the function's. */
function Origin({ row: { kind, place, callSites }, file, inferred }: OriginProps) {
  if (place === null) {
    return (
      <span className="statement-origin" title={kind === "operation" ? "No source line is recorded" : undefined} />
    );
  }
  const title = [
    `${place.file}:${place.line}`,
    ...callSites.map((site) => `inlined at ${shortPlace(site)}`),
    inferred && callSites.length > 0 && "gcc's dump has no calls: these are inferred from this line's instructions",
  ];
  return (
    <span className="statement-origin" title={title.filter(Boolean).join("\n")}>
      {place.file !== file && <span className="clip">{baseName(place.file).replace(/\.\w+$/, "")}</span>}
      {place.line}
    </span>
  );
}
