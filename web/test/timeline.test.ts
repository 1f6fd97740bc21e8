import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { functionColour } from "../src/ui/colours";
import type { Explorer } from "./support/browser";
import { haloTrace } from "./support/haloTrace";
import { runTool } from "./support/server";
import { session } from "./support/session";
import { Timeline } from "./support/timeline";

const MS = 1e6;
const MARKUP = "<img src=x onerror=alert(1)>";

const folder = mkdtempSync(join(tmpdir(), "optweave-web-"));
afterAll(() => rmSync(folder, { recursive: true }));

const details = (explorer: Explorer) => explorer.view("details").innerText();

describe("a Chrome trace, which has no module", () => {
  const call = (tid: number, name: string, startMs: number, ms: number) => ({
    ...{ ph: "X", pid: 1, tid, name },
    ...{ ts: startMs * 1000, dur: ms * 1000 },
  });
  const named = (tid: number, name: string) => ({ ph: "M", pid: 1, tid, name: "thread_name", args: { name } });
  const { open } = session(() => {
    const events = [
      named(1, "boss"),
      named(2, "hand"),
      call(1, "main", 0, 1000),
      { ...call(1, "solve", 100, 200), args: { cells: 4096 } },
      call(1, "solve", 500, 100),
      call(1, "needle", 777, 0.001),
      call(2, "solve", 350, 50),
      call(2, MARKUP, 800, 100),
      { ph: "s", pid: 1, tid: 1, name: "job", cat: "job", id: 1, ts: 200_000 },
      { ph: "f", pid: 1, tid: 2, name: "job", cat: "job", id: 1, ts: 380_000, bp: "e" },
      { ph: "b", pid: 1, tid: 1, name: "download", cat: "net", id: 2, ts: 200_000 },
      { ph: "e", pid: 1, tid: 1, name: "download", cat: "net", id: 2, ts: 700_000 },
      { ph: "C", pid: 1, name: "queue", ts: 0, args: { jobs: 3 } },
      { ph: "C", pid: 1, name: "queue", ts: 500_000, args: { jobs: 17 } },
    ];
    writeFileSync(join(folder, "app.json"), JSON.stringify(events));
    return ["open", join(folder, "app.json")];
  });

  test("it opens on the timeline, where calls, flows, async events and counters can be read", async () => {
    const explorer = await open();
    const timeline = new Timeline(explorer);
    expect(await timeline.shows(functionColour("solve", false), "boss", 280 * MS, 1.5)).toBe(true);
    await timeline.click("boss", 120 * MS, 1.5);
    expect(await details(explorer)).toMatch(/solve.*100\.0+ ms.*Duration\s+200 ms.*Within\s+main.*4096/s);
    await expect.poll(() => timeline.shows("--accent", "hand", 390 * MS, 0.97)).toBe(true);

    await timeline.click("hand", 850 * MS);
    expect(await details(explorer)).toContain(MARKUP);
    await timeline.click("phases, async", 600 * MS);
    expect(await details(explorer)).toMatch(/download.*Duration\s+500 ms/s);

    const [from, to] = [await timeline.point("boss", 200 * MS, 1.5), await timeline.point("hand", 380 * MS)];
    await explorer.page.mouse.click((from.x + to.x) / 2, (from.y + to.y) / 2);
    await expect.poll(() => details(explorer)).toMatch(/Flow.*Latency\s+180 ms/s);

    const counter = (await timeline.labels()).find((label) => label?.includes("queue")) ?? "";
    const { x, y } = await timeline.point(counter, 700 * MS);
    await explorer.page.mouse.move(x, y);
    expect(await timeline.view.getByRole("tooltip").innerText()).toContain("17");

    await explorer.click(timeline.lane("boss").getByRole("button", { name: "Close" }));
    expect(await timeline.shows(functionColour("solve", false), "boss", 280 * MS)).toBe(true);
    expect(await timeline.shows(functionColour("main", false), "boss", 450 * MS)).toBe(true);
  });

  test("search steps through the matches in time, and zoom reaches a microsecond", async () => {
    const explorer = await open();
    const timeline = new Timeline(explorer);
    await timeline.view.getByRole("searchbox").fill("solve");
    await expect.poll(() => timeline.view.locator(".toolbar").innerText()).toContain("3 calls");
    for (const [key, start] of Object.entries({ Enter: 100, n: 350, ArrowLeft: 350, p: 100 })) {
      await explorer.press(key);
      await expect.poll(() => details(explorer)).toContain(`${start}.000000 ms`);
    }
    await explorer.press("p");
    await expect.poll(() => details(explorer)).toContain("500.000000 ms");
    await explorer.press("ArrowRight");
    await expect.poll(() => details(explorer)).toContain("needle");
    await explorer.press("f");
    expect(await timeline.span()).toEqual({ start: 777 * MS - 1000, end: 777 * MS + 2000 });

    await explorer.press("0");
    const { x, y } = await timeline.point("boss", 250 * MS);
    await explorer.page.mouse.move(x, y);
    await explorer.page.mouse.wheel(0, -200);
    await expect.poll(async () => (await timeline.span()).end).toBeLessThan(1000 * MS);
    expect(Math.abs((await timeline.point("boss", 250 * MS)).x - x)).toBeLessThan(2);
  });

  test("a brushed window and picked lanes narrow the statistics, and stay in the link", async () => {
    const explorer = await open();
    const timeline = new Timeline(explorer);
    const solve = () => explorer.rows("function-usage").filter({ hasText: "solve" }).innerText();
    await expect.poll(solve).toMatch(/solve\s+3\s.*350 ms/s);
    await timeline.brush("boss", 320 * MS, 650 * MS);
    await expect.poll(solve).toMatch(/solve\s+2\s.*150 ms/s);
    await explorer.click(timeline.lane("hand").getByText("hand"));
    await expect.poll(solve).toMatch(/solve\s+1\s.*\s50 ms/s);
    await explorer.page.reload();
    await expect.poll(solve).toMatch(/solve\s+1\s.*\s50 ms/s);
    await timeline.button("Show only the picked lanes");
    expect(await timeline.labels()).toEqual(["hand"]);
  });

  test("a replay says what each lane is doing", async () => {
    const timeline = new Timeline(await open());
    await timeline.button("Replay");
    await expect.poll(() => timeline.lane("boss").innerText()).toMatch(/main|solve/);
    await timeline.button("End the replay");
    expect(await timeline.lane("boss").innerText()).toBe("boss");
  });
});

describe("an OTF2 trace of 200 ranks in a ring, 32 to a host", () => {
  const STEPS = 20;
  const { open } = session(() => ["open", haloTrace(folder, 200, STEPS)]);

  test("only the lanes in sight exist, and hosts fold", async () => {
    const explorer = await open("(60_timeline,40_busy)");
    const timeline = new Timeline(explorer);
    expect((await timeline.labels()).length).toBeLessThan(70);
    await timeline.view.getByRole("tree").press("End");
    await timeline.lane("rank 199").waitFor();
    await explorer.click(explorer.view("busy").getByText("rank 3", { exact: true }));
    await expect.poll(() => timeline.lane("rank 3").getAttribute("aria-selected")).toBe("true");
    await timeline.button("Hosts");
    expect(await timeline.labels()).toEqual([0, 1, 2, 3, 4, 5, 6].map((host) => `n00${host}`));
  });

  test("the matrix opens a block of ranks, and a cell leads to its message in the timeline", async () => {
    const explorer = await open("(40_messages,60_(70_timeline,30_details))");
    const view = explorer.view("messages");
    // Seven of the ring's 200 links join two hosts, and each message has 4 KiB.
    expect(await view.innerText()).toContain(`${7 * STEPS * 4}.0 KiB (3.5%) went between hosts`);
    await view.getByRole("application").focus();
    await explorer.press("ArrowDown", "ArrowDown", "ArrowRight");
    expect(await view.getByRole("tooltip").innerText()).toMatch(/ranks 4–7 → ranks 4–7\s+60 messages/);
    await explorer.press("Enter", "ArrowRight");
    expect(await view.getByRole("tooltip").innerText()).toMatch(/rank 5 → rank 6\s+20 messages, 80.0 KiB/);
    await explorer.press("Enter");
    await expect.poll(() => details(explorer)).toMatch(/Message from rank 5 to rank 6.*4\.0 KiB.*MPI_Send.*MPI_Recv/s);
  });
});

describe("a run that was both traced and sampled", () => {
  const { open } = session(() => {
    const spin = (name: string, seconds: number) => `
      __attribute__((noinline)) void ${name}(void) {
        for (clock_t end = clock() + ${seconds} * CLOCKS_PER_SEC; clock() < end;)
          for (volatile int i = 0; i < 1000000; i++) {}
      }`;
    const main = "int main(void) { early(); late(); }";
    writeFileSync(join(folder, "phases.c"), `#include <time.h>\n${spin("early", 0.1)}\n${spin("late", 0.8)}\n${main}`);
    runTool(folder, "build", "--instrument", "--", "gcc", "-O1", "phases.c", "-o", "phases");
    runTool(folder, "record", "--trace", "--sampler", "timer", "-o", "phases-run", "--", "./phases");
    return ["open", join(folder, "phases-run")];
  });

  test("a brushed window narrows the profile", async () => {
    const explorer = await open("(50_timeline,50_hot-spots)");
    const timeline = new Timeline(explorer);
    const spots = async () => (await explorer.rows("hot-spots").allInnerTexts()).join();
    await expect.poll(spots).toMatch(/0\.8 \* CLOCKS.*0\.1 \* CLOCKS/s);
    const { end } = await timeline.span();
    await timeline.brush((await timeline.labels()).at(-1) ?? "", 0.7 * end, 0.9 * end);
    await expect.poll(spots).not.toContain("0.1 * CLOCKS");
    expect(await spots()).toContain("0.8 * CLOCKS");
  });
});
