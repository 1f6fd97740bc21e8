import type { TransformedFacts } from "../../api/generated";

export type TokenKind = "plain" | "keyword" | "type" | "literal" | "label" | "aside";
export type Token = { kind: TokenKind; text: string };

/** The columns by which a statement's further lines are indented. As in transformed.css. */
const HANGING = 4;
const MOST_LINES = 6;

const literal = String.raw`(?<literal>(?<![@%])"(?:[^"\\]|\\.)*"|(?<![\w.%@$])-?\d[\w.]*(?:[+-]\d+)?)`;

// Names are matched whole and left plain, so that nothing inside them is coloured.
const grammars: Record<TransformedFacts["form"], RegExp> = {
  gimple: new RegExp(
    [
      String.raw`(?<label><bb \d+>|<L\d+>)`,
      String.raw`(?<aside>\[(?:[\d.]+%|INV|tail call|return slot optimization)\]|\(D\)|(?<=[\w)])\(\d+\)(?=[,>])|^# )`,
      String.raw`(?<type><?vector\(\d+\)|\b(?:real|integer|logical|complex|character)\(kind=\d+\)|\b(?:void|char|short|int|long|float|double|signed|unsigned|sizetype|bool|const|struct|restrict)\b)`,
      String.raw`(?<keyword>\b(?:if|else|goto|return|switch|case|default|resx|PHI|MEM|[A-Z_]+_(?:EXPR|REF))\b|(?<!\S)\.[A-Z_]+\b)`,
      literal,
      String.raw`[A-Za-z_][\w.$]*`,
    ].join("|"),
    "g",
  ),
  "llvm-ir": new RegExp(
    [
      String.raw`(?<label>(?<=label )%[-\w$.…]+)`,
      String.raw`(?<keyword>(?<=^(?:%\S+ = )?)(?:(?:must|no)?tail )?[a-z_]+\b)`,
      String.raw`(?<type><(?:vscale x )?\d+ x \w+>|\b(?:i\d+|ptr|void|half|float|double|label)\b)`,
      String.raw`(?<aside>, align \d+|\b(?:inbounds|nsw|nuw|nneg|disjoint|exact|nonnull)\b)`,
      literal,
      String.raw`[%@]?[A-Za-z_$.][-\w$.…]*|[%@]\d+`,
    ].join("|"),
    "g",
  ),
};

export function tokenize(text: string, form: TransformedFacts["form"]): Token[] {
  const tokens: Token[] = [];
  let end = 0;
  for (const match of text.matchAll(grammars[form])) {
    const kind = Object.entries(match.groups ?? {}).find(([, part]) => part !== undefined)?.[0];
    if (kind === undefined) continue;
    if (match.index > end) tokens.push({ kind: "plain", text: text.slice(end, match.index) });
    tokens.push({ kind: kind as TokenKind, text: match[0] });
    end = match.index + match[0].length;
  }
  return end < text.length ? [...tokens, { kind: "plain", text: text.slice(end) }] : tokens;
}

/**
 * Where each line of a statement starts. The list must know a row's height beforehand, so the browser can't be left to
 * wrap. A line ends at the blank that lies inside the fewest brackets, and of those at the last.
 */
export function lineStarts(text: string, columns: number): number[] {
  const starts = [0];
  for (let start = 0, room = columns; text.length - start > room && starts.length < MOST_LINES; ) {
    let best = { at: start + room, depth: Infinity };
    for (let at = start, depth = 0; at <= start + room; at++) {
      if ("([{".includes(text.charAt(at)) || /^<\S/.test(text.slice(at, at + 2))) depth++;
      else if (")]}".includes(text.charAt(at)) || /^[^ -]>/.test(text.slice(at - 1, at + 1))) depth--;
      else if (text[at] === " " && at - start >= room * 0.4) {
        const isPause = text[at - 1] === "," || text.startsWith(" else ", at);
        const cost = depth - (isPause ? 0.5 : 0);
        if (cost <= best.depth) best = { at: at + 1, depth: cost };
      }
    }
    start = best.at;
    room = columns - HANGING;
    starts.push(start);
  }
  return starts;
}

/** The tokens of each line. One that lies across a line's end is in both. */
export function tokensByLine(tokens: Token[], starts: number[]): Token[][] {
  return starts.map((start, line) => {
    const end = starts[line + 1] ?? Infinity;
    let at = 0;
    return tokens.flatMap(({ kind, text }) => {
      const part = text.slice(Math.max(0, start - at), Math.max(0, end - at));
      at += text.length;
      return part === "" ? [] : [{ kind, text: part }];
    });
  });
}
