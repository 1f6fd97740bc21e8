import { mkdtempSync, rmSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import type { Page, Request } from "playwright-core";
import { expect, test } from "vitest";
import { Explorer, launchBrowser } from "../test/support/browser";
import { haloTrace } from "../test/support/haloTrace";
import { serve } from "../test/support/server";

const EVENTS = 20_000_000;
const EVENTS_A_STEP = 10;
const GOAL_MS = 100;

/** Milliseconds from a key until its viewport was drawn, and those that the server alone takes for that viewport. */
type Timing = { answered: number; drawn: number };

/** Null if the key changed nothing. */
async function timeKey(page: Page, key: string): Promise<Timing | null> {
  const timer = await page.evaluateHandle(() => {
    const view = document.querySelector('[data-view="timeline"]') as HTMLElement;
    const drawn = new Promise<number>((resolve) => {
      const onKey = ({ key: pressed, timeStamp }: KeyboardEvent) => {
        if (pressed === "Shift") return;
        removeEventListener("keydown", onKey, { capture: true });
        requestAnimationFrame(function look() {
          if (view.getAttribute("aria-busy") === "true") requestAnimationFrame(look);
          else setTimeout(() => resolve(performance.now() - timeStamp));
        });
      };
      addEventListener("keydown", onKey, { capture: true });
    });
    return { drawn };
  });
  const requests: Request[] = [];
  const note = (request: Request) => request.postData()?.includes("timeline-tracks") && requests.push(request);
  page.on("request", note);
  await page.keyboard.press(key);
  const drawn = await timer.evaluate((it) => it.drawn);
  page.off("request", note);
  const request = requests.at(-1);
  if (request === undefined) return null;

  // The server keeps no answers, so asking again times it without the browser.
  const headers = { Authorization: request.headers().authorization ?? "" };
  const start = performance.now();
  const response = await fetch(request.url(), { method: "POST", headers, body: request.postData() });
  const text = await response.text();
  const answered = performance.now() - start;
  expect(text).toContain('"tracks"');
  return { answered, drawn };
}

function row(name: string, timings: Timing[]): string {
  const figures = (part: keyof Timing) => {
    const sorted = timings.map((timing) => timing[part]).sort((a, b) => a - b);
    return [0.5, 1].map((share) => sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(0).padStart(9)).join("");
  };
  const slow = timings.filter(({ answered }) => answered > GOAL_MS).length;
  return `${name.padEnd(22)}${String(timings.length).padStart(9)}${figures("answered")}${String(slow).padStart(10)}${figures("drawn")}\n`;
}

test.for([8, 10_000])("viewports of 20 million events in %i lanes", async (lanes, { onTestFinished }) => {
  const folder = mkdtempSync(join(tmpdir(), "optweave-bench-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const trace = haloTrace(folder, lanes, EVENTS / EVENTS_A_STEP / lanes);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const started = performance.now();
  const server = await serve("open", trace);
  onTestFinished(server.stop);
  const explorer = await Explorer.open(browser, server.url, "(100_timeline)");
  const opening = (performance.now() - started) / 1000;
  const view = explorer.view("timeline");
  const press = (name: string) => explorer.click(view.getByRole("button", { name, exact: true }));
  await press("Critical path");

  // From the whole run down to a few events, with a pan and a page of lanes at each depth.
  const depths = Math.ceil(Math.log2(EVENTS / EVENTS_A_STEP / lanes));
  const keys = Array.from({ length: depths }, () => ["+", "Shift+ArrowRight", "PageDown"]).flat();
  const dive = async (name: string) => {
    await view.getByRole("tree").focus();
    await explorer.press("0", "Home");
    const timings: Timing[] = [];
    for (const key of [...keys, "End"]) {
      const timing = await timeKey(explorer.page, key);
      if (timing !== null) timings.push(timing);
    }
    expect(timings.length).toBeGreaterThanOrEqual(depths);
    return row(name, timings);
  };
  const rows = [];
  for (const unfolding of ["Stacks", "Hosts", "Threads"]) {
    await press(unfolding);
    rows.push(await dive(unfolding.toLowerCase()));
  }
  await view.getByRole("searchbox").fill("kernel_1");
  rows.push(await dive("threads, a search"));
  await view.getByRole("searchbox").fill("");
  await press("Change the rows' height");
  await press("Change the rows' height");
  rows.push(await dive("threads, 4 px each"));

  process.stdout.write(
    [
      `20 million events in ${lanes} lanes, with messages, waits and the critical path: first drawn after ${opening.toFixed(1)} s\n`,
      `${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}, Chromium ${browser.version()} without a GPU, 1600 × 900\n\n`,
      `${"".padEnd(31)}  ms until answered${"".padEnd(13)}ms until drawn\n`,
      `open down to          viewports   median    worst  over ${GOAL_MS}   median    worst\n`,
      ...rows,
      "\n",
    ].join(""),
  );
  expect(explorer.faults).toEqual([]);
});
