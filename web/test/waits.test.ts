import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { runTool } from "./support/server";
import { session } from "./support/session";
import { Timeline } from "./support/timeline";

// The worker sleeps only once the main thread is about to join it, so the join waits on any machine.
const SOURCE = `#include <pthread.h>
#include <unistd.h>
static _Atomic int joining;
__attribute__((noinline)) void dawdle(void) {
  while (!joining) usleep(1000);
  usleep(700000);
}
static void *work(void *unused) {
  dawdle();
  return unused;
}
int main(void) {
  pthread_t worker;
  pthread_create(&worker, 0, work, 0);
  joining = 1;
  pthread_join(worker, 0);
  return 0;
}
`;
const lineOf = (text: string) => SOURCE.split("\n").findIndex((line) => line.includes(text)) + 1;

const folder = mkdtempSync(join(tmpdir(), "optweave-web-"));
afterAll(() => rmSync(folder, { recursive: true }));

const { open } = session(() => {
  writeFileSync(join(folder, "join.c"), SOURCE);
  runTool(folder, "build", "--instrument", "--", "gcc", "-O0", "-g", "-pthread", "join.c", "-o", "join");
  runTool(folder, "record", "--trace", "-o", "run", "--", "./join");
  return ["open", join(folder, "run")];
});

test("the Overview leads with the wait, and a click goes to it in the timeline and the source", async () => {
  const explorer = await open();
  const timeline = new Timeline(explorer);
  const first = explorer.view("overview").locator(".overview-entry").first();
  expect(await first.innerText()).toMatch(
    new RegExp(`Join in pthread_join.*join.c\\s*:${lineOf("pthread_join")}`, "s"),
  );
  await explorer.click(explorer.rows("waits").first());
  await expect.poll(explorer.selectedLines).toEqual([lineOf("pthread_join")]);
  expect(await explorer.view("details").innerText()).toMatch(/pthread_join.*Join\s+[\d.]+ m?s for/s);

  await explorer.click(explorer.view("waits").getByRole("button", { name: "Critical path" }));
  expect(await explorer.rows("waits").allInnerTexts()).toContainEqual(expect.stringContaining("dawdle"));
  await timeline.button("Critical path");
});

test("a call links to its definition and its caller, and a function selected elsewhere lights up", async () => {
  const explorer = await open("(60_(60_timeline,40_source),40_(50_details,50_function-usage))");
  const lit = () => explorer.rows("function-usage", "whole").allInnerTexts();
  await explorer.find("dawdle");
  expect(await lit()).toEqual([expect.stringContaining("dawdle")]);

  await explorer.view("timeline").getByRole("tree").press("n");
  const link = (line: number) => explorer.view("details").getByRole("button", { name: `join.c:${line}`, exact: true });
  await explorer.click(link(lineOf("  dawdle();")));
  await expect.poll(explorer.selectedLines).toEqual([lineOf("  dawdle();")]);
  await explorer.click(link(lineOf("void dawdle")));
  await expect.poll(explorer.breadcrumb).toContain("dawdle");
  expect(await explorer.selectedLines()).toContain(lineOf("usleep(700000)"));
});
