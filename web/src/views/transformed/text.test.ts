import { expect, test } from "vitest";
import { lineStarts, type TokenKind, tokenize, tokensByLine } from "./text";

const load = "vect__4.21_60 = MEM <vector(2) double> [(double *)b_27(D) + ivtmp.30_38 * 16];";
const branch = "br i1 %cmp.2, label %for.end, label %vector.body";

const ofKind = (kind: TokenKind, ...what: Parameters<typeof tokenize>) =>
  tokenize(...what).flatMap((token) => (token.kind === kind ? [token.text] : []));

test("digits and keywords inside names stay plain", () => {
  expect(ofKind("literal", load, "gimple")).toEqual(["16"]);
  expect(ofKind("keyword", 'iftmp.1_2 = g (&goto_3, "else");', "gimple")).toEqual([]);
  expect(ofKind("literal", branch, "llvm-ir")).toEqual([]);
  expect(ofKind("keyword", "%add = fadd double %load, 1.0", "llvm-ir")).toEqual(["fadd"]);
  expect(ofKind("label", branch, "llvm-ir")).toEqual(["%for.end", "%vector.body"]);
});

test.each([24, 40, 60, 200])("wrapping at %i columns loses nothing and fits", (columns) => {
  const lines = tokensByLine(tokenize(load, "gimple"), lineStarts(load, columns)).map((tokens) =>
    tokens.map(({ text }) => text).join(""),
  );
  expect(lines.join("")).toBe(load);
  expect(Math.max(...lines.map((line) => line.trimEnd().length))).toBeLessThanOrEqual(columns);
});

test("a line ends outside brackets where it can", () => {
  expect(lineStarts(load, 60)).toEqual([0, load.indexOf("[")]);
});
