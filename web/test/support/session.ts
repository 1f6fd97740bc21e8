import { readFileSync } from "node:fs";
import type { Browser } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { Explorer, launchBrowser } from "./browser";
import { checkout, type Server, serve } from "./server";

export const CODE_LAYOUT = "(30_source,40_disassembly,30_(35_loops,35_inlining,30_highlighted))";

/** Gives the tests of a file one server and one browser, and each of them fresh windows that must not throw. */
export function session(args: () => string[]) {
  let server: Server;
  let browser: Browser;
  const opened: Explorer[] = [];
  beforeAll(async () => {
    browser = await launchBrowser();
    server = await serve(...args());
  });
  afterEach(async () => {
    const explorers = opened.splice(0);
    for (const { page } of explorers) await page.context().close();
    expect(explorers.flatMap(({ faults }) => faults)).toEqual([]);
  });
  afterAll(() => Promise.all([browser?.close(), server?.stop()]));
  return {
    stopServer: () => server.stop(),
    /** The answer of a route under /api/v1. */
    async api(route: string) {
      const { origin, searchParams } = new URL(server.url);
      const headers = { Authorization: `Bearer ${searchParams.get("token")}` };
      return (await fetch(`${origin}/api/v1/${route}`, { headers })).json();
    },
    async open(layout?: string) {
      const explorer = await Explorer.open(browser, server.url, layout);
      opened.push(explorer);
      return explorer;
    },
  };
}

/** The number of the line in a bundled example that has the last of the texts, each looked for after the one before. */
export function exampleLine(file: string, ...texts: string[]): number {
  const lines = readFileSync(`${checkout}examples/${file}`, "utf8").split("\n");
  return texts.reduce((after, text) => {
    const index = lines.findIndex((line, i) => i >= after && line.includes(text));
    if (index < 0) throw new Error(`${file} has no line with "${text}"`);
    return index + 1;
  }, 0);
}
