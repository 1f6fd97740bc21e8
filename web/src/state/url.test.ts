import { expect, test } from "vitest";
import { formatLink, type Link, parseLink } from "./url";

test("a link keeps names with the characters that URLs use themselves", () => {
  const link: Link = {
    module: "lib&c+ #1.a(x%2C.o)",
    focus: { kind: "lines", file: "/src/größe?a=b&c+d.cpp", first: 3, last: 9 },
    scope: { subject: "run #2", lanes: ["3/815", "@n01"], window: { start: 5, end: 2e12 } },
    layout: "(50_source,50_loops.*inlining)",
  };
  const { hash } = new URL(`http://localhost/${formatLink(link)}`);
  expect(parseLink(hash)).toEqual({ ...link, problem: null });
});

test("a link with any part of it changed gives a link that can be written again", () => {
  const anchor = '{"module":"a","symbol":"f","inlinePath":[]}';
  const focus = `{"kind":"loop","anchor":${anchor}}`;
  const whole = `#v=1&module=a&lanes=0,1&window=5:9&old=a&pinned={"module":"a","focus":${focus}}&focus=${focus}`;
  for (const scrap of ["", "%", "%ED%A0%80", "\ud800", "\\ud800", "null", "&", '"', "1e999", "[".repeat(20_000)]) {
    for (let at = 0; at < whole.length; at++) {
      const link = parseLink(whole.slice(0, at) + scrap + whole.slice(at + 1));
      expect(parseLink(formatLink(link)).problem).toBeNull();
    }
  }
});

test("no fragment is no problem", () => expect(parseLink("").problem).toBeNull());

test("a link of another version is ignored as a whole", () => {
  expect(parseLink("#v=99&module=heat")).toMatchObject({ module: null, problem: expect.stringContaining("version") });
});

test.each([
  '{"kind":"lines","file":"a.c","fir',
  '{"kind":"lines","file":"a.c","first":9,"last":3}',
  '{"kind":"loop"}',
  '{"kind":"constructor"}',
  "null",
])("the damaged focus %s is dropped and the module kept", (focus) => {
  const link = parseLink(`#v=1&module=heat&focus=${encodeURIComponent(focus)}`);
  expect(link).toMatchObject({ module: "heat", focus: null, problem: expect.stringContaining("damaged") });
});
