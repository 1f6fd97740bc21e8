import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Locator } from "playwright-core";
import { afterAll, expect, test } from "vitest";
import { Explorer } from "./support/browser";
import { session } from "./support/session";

const LAYOUT = "(20_source,45_control-flow,35_call-graph)";
const MARKUP = "x]->{y}";
const many = (count: number, text: (i: number) => string) => Array.from({ length: count }, (_, i) => text(i));

const program = [
  "void outside(int); volatile int sink;",
  "static inline __attribute__((always_inline)) void helper(int n) { outside(n); }",
  "void nest(int n) {",
  "  for (int i = 0; i < n; i++)",
  "    for (int j = 0; j < n; j++)",
  "      sink = i * j;",
  ...many(6, (i) => `  if (sink == ${i}) sink++;`),
  "  helper(n);",
  "}",
  `void marked(void) __asm__("\\"${MARKUP}\\"");`,
  "void marked(void) { helper(1); }",
  ...many(35, (i) => `void fan${i}(void) { nest(${i}); }`),
  "void vast(int n) {",
  ...many(1700, () => "  for (int i = 0; i < n; i++) sink = i;"),
  "}",
];
const lineOf = (text: string) => program.findIndex((line) => line.includes(text)) + 1;

const folder = mkdtempSync(join(tmpdir(), "optweave-graphs-"));
afterAll(() => rmSync(folder, { recursive: true }));

const { open } = session(() => {
  writeFileSync(join(folder, "graphs.c"), program.join("\n"));
  execFileSync("gcc", ["-O0", "-g", "-shared", "-fPIC", "-o", "graphs.so", "graphs.c"], { cwd: folder });
  return ["open", join(folder, "graphs.so")];
});

async function openAt(target: string) {
  const explorer = await open(LAYOUT);
  await explorer.find(target);
  const flow = explorer.view("control-flow");
  const calls = explorer.view("call-graph");
  return { explorer, flow, calls, blocks: flow.locator(".flow-node") };
}

const innerLoop = `graphs.c:${lineOf("int j")}`;
const zoomOf = (view: Locator) => view.locator(".graph-zoom").innerText();

async function boxOf(target: Locator) {
  const box = await target.boundingBox();
  if (box === null) throw new Error(`${target} is not drawn`);
  return box;
}

async function expectStill(target: Locator, action: () => Promise<unknown>) {
  const before = await boxOf(target);
  await action();
  const after = await boxOf(target);
  expect(Math.hypot(after.x - before.x, after.y - before.y)).toBeLessThan(6);
}

test("a loop is drawn inside the one around it, with as many blocks beyond as the hops reach", async () => {
  const { explorer, flow, blocks } = await openAt(innerLoop);
  const outer = await boxOf(flow.locator(".flow-hull").nth(0));
  const inner = await boxOf(flow.locator(".flow-hull").nth(1));
  expect(inner.y).toBeGreaterThan(outer.y);
  expect(inner.y + inner.height).toBeLessThan(outer.y + outer.height);
  expect(await flow.locator(".flow-label").last().innerText()).toMatch(/Loop 1\.1\s+graphs\.c\s*:5/);
  expect(await flow.locator(".graph-edges .flow-back").count()).toBe(2);

  await flow.getByLabel("Hops").fill("0");
  await explorer.settle();
  expect(await blocks.count()).toBe(5); // Two tests, the body, and what starts and steps the loops.
  await explorer.click(flow.locator(".flow-sign.successors"));
  expect(await blocks.count()).toBe(6);
});

test("clicks, the brush and folding select and change things without moving the graph", async () => {
  const { explorer, flow, blocks } = await openAt(innerLoop);
  const body = blocks.filter({ hasText: "sink = i * j" });
  await expectStill(body, () => explorer.click(body));
  expect(await explorer.selectedLines()).toContain(lineOf("i * j"));
  expect(await blocks.and(flow.locator("[data-selected]")).count()).toBe(1);

  const hull = await boxOf(flow.locator(".flow-hull").nth(1));
  const { mouse, keyboard } = explorer.page;
  await keyboard.down("Shift");
  await mouse.move(hull.x + hull.width - 3, hull.y + hull.height - 3);
  await mouse.down();
  await mouse.move(hull.x + 3, hull.y + 3, { steps: 3 });
  await mouse.up();
  await keyboard.up("Shift");
  await expect.poll(() => blocks.and(flow.locator('[data-selected="whole"]')).count()).toBe(2);

  const loop = flow.locator('[data-item="loop0"]');
  await explorer.click(loop.getByText("Loop 1"));
  expect(await explorer.breadcrumb()).toContain("Loop 1 of nest");
  await expectStill(loop, () => explorer.click(loop.getByRole("button", { name: "Fold loop 1" })));
  expect(await loop.innerText()).toContain("5 blocks");
  await explorer.press("Space");
  expect(await flow.locator(".flow-hull").count()).toBe(2);
});

test("zooming in shows instructions, and a new selection comes into sight at the same zoom", async () => {
  const { explorer, flow, blocks } = await openAt(`graphs.c:${lineOf("i * j")}`);
  expect(await flow.innerText()).not.toContain("imul");
  await flow.getByRole("application").focus();
  await explorer.press("+", "+", "+");
  expect(await flow.innerText()).toContain("imul");

  const zoom = await zoomOf(flow);
  await explorer.clickLine(lineOf("sink == 5"));
  expect(await zoomOf(flow)).toBe(zoom);
  const window = await boxOf(flow.getByRole("application"));
  const selected = await boxOf(blocks.and(flow.locator("[data-selected]")).first());
  expect(selected.y).toBeGreaterThan(window.y);
  expect(selected.y).toBeLessThan(window.y + window.height);
});

test("a function of 5,000 blocks is folded and cut, says so, and can be walked by keys", async () => {
  const { explorer, flow, blocks } = await openAt("vast");
  expect(await blocks.count()).toBeLessThan(40); // Only what is in sight exists.
  expect(await flow.getByRole("status").innerText()).toMatch(/of 5,101 blocks, 60 loops folded; no room for/);

  await flow.getByRole("application").focus();
  await explorer.press("ArrowDown", "ArrowDown", "Enter");
  expect(await explorer.breadcrumb()).toContain("Loop 1 of vast");
  await explorer.press("Space");
  expect(await flow.locator(".flow-hull").count()).toBe(1);
  await explorer.press("Space");
  await explorer.click(flow.getByRole("button", { name: "Fit" }));
  expect(await blocks.count()).toBe(120);
});

test("a selection in two functions is stepped through, and names stay text", async () => {
  const { explorer, flow, calls } = await openAt(`graphs.c:${lineOf("void helper")}`);
  expect(await flow.locator(".toolbar").innerText()).toMatch(/nest.*1 of 2/s);
  for (const view of [flow, calls]) await explorer.click(view.getByRole("button", { name: "Next function" }));
  expect(await flow.locator(".toolbar").innerText()).toContain(MARKUP);
  expect(await calls.locator(".call-node").first().innerText()).toBe(MARKUP);
});

test("the call graph opens node by node, pages its callers, and selects without moving", async () => {
  const { explorer, calls } = await openAt("nest");
  const node = (name: string) => calls.locator(".call-node", { hasText: name });
  expect(await node("fan").count()).toBe(10);
  await explorer.click(calls.getByText("+25 more"));
  await explorer.click(calls.getByRole("button", { name: "Fit" }));
  expect(await node("fan").count()).toBe(30);

  expect(await calls.locator(".graph-edges .call-inlined").count()).toBe(1);
  await expectStill(node("helper"), () => explorer.click(node("helper").getByRole("button")));
  expect(await node("outside").innerText()).toContain("external");

  await expectStill(node("fan3").first(), () => explorer.click(node("fan3").first()));
  expect(await explorer.breadcrumb()).toContain("fan3");
  await explorer.press("Shift+Enter");
  expect(await calls.locator(".call-node").allInnerTexts()).toEqual(["fan3", "nest"]);
});

test("a popped-out graph is laid out in its own window and stays linked", async () => {
  const { explorer } = await openAt(innerLoop);
  const [window] = await Promise.all([
    explorer.page.context().waitForEvent("page"),
    explorer.page.getByRole("button", { name: "Pop out Control flow" }).click(),
  ]);
  const popOut = new Explorer(window);
  await popOut.click(window.getByText("Loop 1.1", { exact: true }));
  await expect.poll(() => explorer.breadcrumb()).toContain("Loop 1.1 of nest");
  expect(popOut.faults).toEqual([]);
});
