import { HighlightStyle, StreamLanguage, type StreamParser, syntaxHighlighting } from "@codemirror/language";
import { c, cpp } from "@codemirror/legacy-modes/mode/clike";
import { fortran } from "@codemirror/legacy-modes/mode/fortran";
import type { Extension } from "@codemirror/state";
import { highlightCode, tags } from "@lezer/highlight";
import type { SourceAnswer } from "../../api/generated";

/** In fixed form, C, D or * in column 1 starts a comment, and any mark in column 6 continues the line before. */
const fixedFortran: StreamParser<unknown> = {
  ...fortran,
  token(stream, state) {
    if (stream.sol() && stream.match(/^[cCdD*].*/)) return "comment";
    if (stream.sol() && stream.match(/^ {5}[^ 0]/)) return "meta";
    return stream.eatSpace() ? null : fortran.token(stream, state);
  },
};

/** The C mode takes time quadratic in a word's length, so longer lines, which no person wrote, stay plain. */
const LONGEST_COLOURED = 2000;

const bounded = (parser: StreamParser<unknown>): StreamParser<unknown> => ({
  ...parser,
  token(stream, state) {
    if (stream.string.length <= LONGEST_COLOURED) return parser.token(stream, state);
    stream.skipToEnd();
    return null;
  },
});

const parsers = { c, cpp, fortran, "fortran-fixed": fixedFortran };

// Few colours, and pale ones: strong colour is kept for the selection, loops and vectors.
const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.meta], class: "source-keyword" },
  { tag: [tags.string, tags.number], class: "source-literal" },
  { tag: tags.comment, class: "source-comment" },
]);

const languages = new Map(
  Object.entries(parsers).map(([name, parser]) => [name, StreamLanguage.define(bounded(parser))]),
);

const highlighting = syntaxHighlighting(colours);

export function syntaxOf(name: SourceAnswer["language"]): Extension {
  const language = languages.get(name);
  return language ? [language, highlighting] : [];
}

export type Token = { text: string; classes: string };

/** The tokens of each line, for text that is shown without an editor. */
export function colourLines(lines: string[], name: SourceAnswer["language"]): Token[][] {
  const language = languages.get(name);
  if (!language) return lines.map((text) => [{ text, classes: "" }]);
  const code = lines.join("\n");
  const coloured: Token[][] = [[]];
  const put = (text: string, classes: string) => coloured.at(-1)?.push({ text, classes });
  highlightCode(code, language.parser.parse(code), colours, put, () => coloured.push([]));
  return coloured;
}
