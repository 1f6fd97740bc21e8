import type { Locator } from "playwright-core";
import { expect, test } from "vitest";
import { Explorer } from "./support/browser";
import { exampleLine, session } from "./support/session";

const { open } = session(() => ["demo", "matmul"]);
const heat = session(() => ["demo", "heat", "--no-record"]);
const line = (...texts: string[]) => exampleLine("matmul/orders.f90", "subroutine multiply_jki(", ...texts);
const update = line("c(i, j) = c(i, j) +");
const clearing = line("c = 0");
const at = (number: number) => `orders.f90:${number}`;

const statements = (explorer: Explorer, filter = "") => explorer.view("transformed").locator(`.statement${filter}`);
const product = (explorer: Explorer) =>
  statements(explorer, ".packed")
    .filter({ hasText: /= vect\S+ \* vect/ })
    .first();
const multiply = (explorer: Explorer) =>
  explorer
    .rows("disassembly")
    .filter({ hasText: /mulpd|fmadd|fmla/ })
    .first();

const distinct = async (all: Locator, attribute: string) => [
  ...new Set(
    await all.evaluateAll((found, name) => found.map((one) => one.getAttribute(name)?.split("\n")[0]), attribute),
  ),
];
const placesOfInstructions = async (rows: Locator) =>
  (await distinct(rows.locator(".origin"), "title")).map((place) => place?.split("/").at(-1));

const selected = async (explorer: Explorer) => ({
  source: await explorer.selectedLines(),
  transformed: await distinct(explorer.rows("transformed", "whole").locator(".statement"), "data-place"),
  assembly: await placesOfInstructions(explorer.rows("disassembly", "whole")),
});
const lit = async (explorer: Explorer) => ({
  source: (await distinct(explorer.view("source").locator(".previewed"), "data-line")).map(Number),
  transformed: await distinct(statements(explorer, ".previewed"), "data-place"),
  assembly: await placesOfInstructions(explorer.view("disassembly").locator(".previewed")),
});
const all = (number: number) => ({ source: [number], transformed: [at(number)], assembly: [at(number)] });
const dark = { source: [], transformed: [], assembly: [] };

async function openKernel() {
  const explorer = await open();
  await explorer.click(explorer.page.getByRole("button", { name: "Transformed", exact: true }));
  await explorer.find(at(update));
  return explorer;
}

test("a selection in source, transformed source or assembly shows in the other two", async () => {
  const explorer = await openKernel();
  const text = await explorer.view("transformed").innerText();
  expect(text).toMatch(/multiply_jki\b.*gfortran’s optimized GIMPLE\s+\d+% of \d+ statements/s);
  expect(text).not.toMatch(/DEBUG|\.f90:/);

  await explorer.clickLine(clearing);
  expect(await selected(explorer)).toEqual(all(clearing));
  expect(await explorer.rows("transformed", "whole").innerText()).toContain("memset");

  await explorer.clickLine(update);
  await explorer.click(multiply(explorer), { position: { x: 70, y: 8 } });
  expect(await selected(explorer)).toEqual(all(update));

  await explorer.press("x");
  const before = await product(explorer).boundingBox();
  await explorer.click(product(explorer));
  expect(await selected(explorer)).toEqual(all(update));
  expect(await product(explorer).boundingBox()).toEqual(before);
});

test("hovering in each lights the other two without an answer, until it is switched off", async () => {
  const explorer = await openKernel();
  const { page } = explorer;
  await explorer.press("x");
  await page.route("**/ui", () => {}); // Never answered.
  const hover = async (target: Locator) => {
    await target.hover({ position: { x: 70, y: 8 } });
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    return lit(explorer);
  };
  expect(await hover(explorer.line(update))).toEqual(all(update));
  expect(await hover(product(explorer))).toEqual({ ...all(update), transformed: [] });
  expect(await hover(multiply(explorer))).toEqual({ ...all(update), assembly: [] });
  await page.unrouteAll({ behavior: "ignoreErrors" });

  const toggle = explorer.view("transformed").getByLabel("Sync hover");
  await toggle.uncheck();
  for (const target of [explorer.line(update), product(explorer), multiply(explorer)]) {
    expect(await hover(target)).toEqual(dark);
  }
  await page.reload();
  await explorer.settle();
  expect(await toggle.isChecked()).toBe(false);
  await explorer.find(">hover synchronization on");
  expect(await toggle.isChecked()).toBe(true);
});

test("a drag and the keyboard select the statements' lines, and jumps can be followed", async () => {
  const explorer = await openKernel();
  await explorer.clickLine(clearing);
  await statements(explorer)
    .filter({ hasText: "memset" })
    .dragTo(statements(explorer, `[data-place="${at(update)}"]`).first());
  await explorer.settle();
  expect(await explorer.breadcrumb()).toContain(`${at(clearing)}–${update}`);

  await explorer.press("Home", "ArrowDown", "ArrowDown", "Enter");
  expect(await selected(explorer)).toEqual(all(clearing));

  await explorer.clickLine(update);
  const jump = statements(explorer).getByRole("button").first();
  const label = await jump.innerText();
  await explorer.click(jump);
  const cursor = explorer.view("transformed").locator(".row.cursor");
  expect(await cursor.innerText()).toContain(`${label}:`);
  await explorer.press("ArrowLeft");
  expect(await cursor.innerText()).toContain("goto");
});

test("a pop-out follows the selection and the hover", async () => {
  const explorer = await openKernel();
  await explorer.click(product(explorer));
  const opened = explorer.page.context().waitForEvent("page");
  await explorer.find(">Pop out this view");
  const popped = new Explorer(await opened);
  await popped.settle();
  await explorer.line(update).hover();
  await expect.poll(() => distinct(statements(popped, ".previewed"), "data-place")).toEqual([at(update)]);
  await explorer.find(at(exampleLine("matmul/orders.f90", "total = total +")));
  await expect.poll(() => popped.view("transformed").innerText()).toContain("multiply_ijk");
  expect(popped.faults).toEqual([]);
});

test("a statement that was inlined into several functions keeps the view on its own", async () => {
  const explorer = await heat.open("(50_source,50_transformed)");
  const view = explorer.view("transformed");
  const square = exampleLine("heat/heat.c", "square(");
  for (const name of ["checksum", "burn"]) {
    await explorer.find(name);
    await explorer.click(statements(explorer, `[data-place="heat.c:${square}"]`).first());
    expect(await explorer.breadcrumb()).toContain(`heat.c:${square}`);
    expect(await view.locator(".toolbar").innerText()).toContain(name);
  }
  await view.getByRole("button", { name: /\d more/ }).click();
  await explorer.page.getByRole("dialog").getByRole("combobox").fill("checksum");
  await explorer.press("Enter");
  await expect.poll(() => view.locator(".toolbar").innerText()).toContain("checksum");
});
