import { cpus, loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { Explorer, launchBrowser } from "../test/support/browser";
import { serve } from "../test/support/server";

const binary = process.env.BINARY ?? "";
const ROUNDS = Number(process.env.ROUNDS ?? 25);
const GOAL_MS = 100;
/** The time that a user takes to look at the page before the first click. */
const READING_MS = 5000;
/** The time from one click to the next, at the least. */
const PAUSE_MS = 400;
/** How much of that the pointer rests on its target, while the views ask ahead. */
const AIM_MS = Number(process.env.AIM ?? 250);
/** How much of that the button is down. */
const PRESS_MS = Math.min(AIM_MS, 70);
const LISTS = "(25_sizes,25_loops,25_inlining,25_highlighted)";
const OTHERS = "(25_loop-report,25_variables,25_control-flow,25_call-graph)";
const LAYOUTS = process.env.LAYOUT
  ? [process.env.LAYOUT]
  : [
      `(100_(60_(42_source,58_disassembly),40_${LISTS}))`,
      `(100_(40_(42_source,58_disassembly),30_${LISTS},30_${OTHERS}))`,
    ];

/** Milliseconds until all views were drawn, and until each had its answers. */
type Timing = { drawn: number; views: Record<string, number> };

/** Resolves to the milliseconds from the next release of the button until every view has settled and been drawn. */
function timeNextClick(page: Page) {
  return page.evaluateHandle(() => {
    const root = document.documentElement;
    const before = root.dataset.selection;
    let start = Number.NaN;
    addEventListener(
      "pointerup",
      (event) => {
        start = event.timeStamp;
      },
      { capture: true, once: true },
    );
    const settled: Record<string, number> = {};
    const elapsed = new Promise<Timing>((resolve) => {
      const observer = new MutationObserver(() => {
        const views = [...document.querySelectorAll<HTMLElement>("[data-view]")];
        const now = root.dataset.selection;
        if (now === before) return;
        for (const { dataset } of views) {
          if (dataset.settled === now) settled[dataset.view ?? ""] ??= performance.now() - start;
          else delete settled[dataset.view ?? ""];
        }
        if (Object.keys(settled).length < views.length) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve({ drawn: performance.now() - start, views: settled })));
      });
      observer.observe(root, { subtree: true, attributeFilter: ["data-settled", "data-selection"] });
    });
    return { elapsed };
  });
}

/** Clicks with the bare mouse: the checks of `Locator.click` would run in the page while it is being timed. */
async function timeClick(page: Page, candidates: Locator, round: number): Promise<Timing | null> {
  const points = await candidates.evaluateAll((elements) =>
    elements.flatMap((element) => {
      const { left, top, width, height } = element.getBoundingClientRect();
      const point = { x: left + Math.min(width * 0.6, 240), y: top + height / 2 };
      const hit = document.elementFromPoint(point.x, point.y);
      return element.contains(hit) && !hit?.closest("button") ? [point] : [];
    }),
  );
  // Not the first row at first: the page has rehearsed with the largest function.
  const point = points[(1 + round * 7) % points.length];
  if (point === undefined) return null;
  const timer = await timeNextClick(page);
  const timing = timer.evaluate(({ elapsed }) => elapsed);
  await sleep(Math.max(0, PAUSE_MS - AIM_MS));
  await page.mouse.move(point.x, point.y);
  await sleep(AIM_MS - PRESS_MS);
  await page.mouse.down();
  await sleep(PRESS_MS);
  await page.mouse.up();
  return timing;
}

function report(name: string, times: number[]) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number) => (sorted[Math.ceil(share * sorted.length) - 1] ?? Number.NaN).toFixed(0).padStart(8);
  const slow = times.filter((time) => time > GOAL_MS).length;
  return `${name.padEnd(14)}${String(times.length).padStart(7)}${at(0.5)}${at(0.9)}${at(1)}${String(slow).padStart(10)}\n`;
}

test.for(LAYOUTS)("from a click to every view of %s", async (layout, { onTestFinished }) => {
  const server = await serve("open", binary);
  onTestFinished(server.stop);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const explorer = await Explorer.open(browser, server.url, layout);
  const { page } = explorer;
  const targets = {
    function: explorer.rows("sizes"),
    loop: explorer.rows("loops").filter({ has: page.locator(".tree-loop") }),
    "inlined call": explorer.rows("inlining").filter({ has: page.locator(".tree-inlined-call") }),
    line: explorer.view("source").locator(".cm-line:not(.no-code), .row"),
    instruction: explorer.view("disassembly").locator("[data-address] .address"),
  };

  const times = new Map(Object.keys(targets).map((kind) => [kind, [] as number[]]));
  const timings: Timing[] = [];
  await page.waitForTimeout(READING_MS);
  for (let round = 0; round < ROUNDS; round++) {
    // From the largest functions down through the larger tenth, so that each round is in other code and files.
    const share = 0.1 * (round / ROUNDS) ** 3;
    const sizes = explorer.view("sizes").getByRole("listbox");
    await sizes.evaluate((list, part) => list.scrollTo(0, part * list.scrollHeight), share);
    await page.waitForTimeout(100);
    await explorer.settle();
    for (const [kind, candidates] of Object.entries(targets)) {
      const time = await timeClick(page, candidates, round);
      if (time === null) continue;
      times.get(kind)?.push(time.drawn);
      timings.push(time);
    }
  }

  const views = await page.locator("[data-view]").evaluateAll((all) => all.map((view) => view.dataset.view));
  const all = [...times.values()].flat();
  process.stdout.write(
    [
      `${binary}: ms from a click until ${views.join(", ")} are drawn, after aiming for ${AIM_MS} ms\n`,
      `${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}, Chromium ${browser.version()} without a GPU\n\n`,
      `selection      clicks  median     90%   worst  over ${GOAL_MS}\n`,
      ...[...times].map(([kind, ofKind]) => report(kind, ofKind)),
      report("all", all),
      "\nview, until it has its answers\n",
      ...views.map((id = "") =>
        report(
          id,
          timings.map((timing) => timing.views[id] ?? Number.NaN),
        ),
      ),
      "\n",
    ].join(""),
  );
  expect([...times.keys()].filter((kind) => times.get(kind)?.length === 0)).toEqual([]);
  expect(explorer.faults).toEqual([]);
});
