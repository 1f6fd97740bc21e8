import { expect, test } from "vitest";
import { CODE_LAYOUT, exampleLine, session } from "./support/session";

const { open } = session(() => ["demo", "heat", "--no-record"]);
const line = (...texts: string[]) => exampleLine("heat/heat.c", ...texts);
const outerLoop = line("void diffuse", "for (int y");
const innerLoop = line("void diffuse", "for (int x");
const body = line("void diffuse", "next[cell] =");
const inlinedBody = line("double laplacian", "return");

test("it opens on the Overview, whose loops lead to their source and code", async () => {
  const explorer = await open();
  const loop = explorer
    .view("overview")
    .getByRole("button")
    .filter({ hasText: "vector" })
    .filter({ hasText: "diffuse" });
  await explorer.click(loop.first());
  expect(await explorer.selectedLines()).toContain(body);
  expect(await explorer.rows("disassembly", "whole").locator(".packed").count()).toBeGreaterThan(0);
});

test("a loop's line selects its instructions, its tree row and the calls inlined in it", async () => {
  const explorer = await open(CODE_LAYOUT);
  await explorer.clickLine(innerLoop);

  expect(await explorer.selectedLines()).toEqual(expect.arrayContaining([innerLoop, body, inlinedBody]));
  const loops = await explorer.rows("loops", "whole").allInnerTexts();
  expect(loops.length).toBeGreaterThan(0);
  for (const loop of loops) expect(loop).toContain("for (int x");
  expect((await explorer.rows("loops", "part").allInnerTexts()).join()).toMatch(/diffuse.*for \(int y/s);
  expect(await explorer.rows("inlining", "whole").first().innerText()).toContain("laplacian");

  await explorer.click(explorer.rows("loops", "whole").filter({ hasText: "vector" }).first());
  const ofLoop = await explorer.selectedAddresses();
  expect(ofLoop.length).toBeGreaterThan(5);
  await explorer.clickLine(innerLoop);
  expect(await explorer.selectedAddresses()).toEqual(expect.arrayContaining(ofLoop));
});

test("an instruction, a tree row and an inlined call each select their source", async () => {
  const explorer = await open(CODE_LAYOUT);
  await explorer.find("diffuse");
  await explorer.click(explorer.rows("loops").filter({ hasText: "vector" }).first());
  expect(await explorer.selectedLines()).toEqual(expect.arrayContaining([body, inlinedBody]));

  await explorer.click(explorer.rows("disassembly", "whole").locator(".packed", { hasText: "addpd" }).first());
  expect(await explorer.selectedAddresses()).toHaveLength(1);
  expect(await explorer.selectedLines()).toEqual([inlinedBody]);
  expect(await explorer.line(body).getAttribute("data-selected")).toBe("part");
  expect(await explorer.rows("loops", "part").last().innerText()).toContain("for (int x");

  await explorer.click(explorer.rows("inlining").filter({ hasText: "laplacian" }).first());
  expect(await explorer.selectedLines()).toContain(inlinedBody);
  expect((await explorer.selectedAddresses()).length).toBeGreaterThan(1);
});

test("the tree that was clicked keeps its rows, and the other one filters", async () => {
  const explorer = await open(CODE_LAYOUT);
  await explorer.find("imbalance");
  const before = await explorer.rows("loops").allInnerTexts();
  expect(await explorer.rows("inlining").filter({ hasText: "row_heat" }).count()).toBe(2);
  await explorer.click(explorer.rows("loops").last());
  expect(await explorer.rows("loops").allInnerTexts()).toEqual(before);
  expect(await explorer.rows("loops", "whole").count()).toBe(1);
  expect(await explorer.rows("inlining").filter({ hasText: "row_heat" }).count()).toBe(1);
});

test("Shift+click and dragging select ranges", async () => {
  const explorer = await open(CODE_LAYOUT);
  await explorer.clickLine(outerLoop);
  await explorer.clickLine(body, ["Shift"]);
  expect(decodeURIComponent(explorer.page.url())).toContain(`"first":${outerLoop},"last":${body}`);

  const instructions = explorer.view("disassembly").locator("[data-address] .address");
  await instructions.nth(8).dragTo(instructions.nth(12));
  await explorer.settle();
  expect(await explorer.selectedAddresses()).toHaveLength(5);
});

test("hovering previews between source and code without an answer, and lines without code are greyed", async () => {
  const explorer = await open(CODE_LAYOUT);
  await explorer.clickLine(body);
  await explorer.page.route("**/ui", () => {}); // Never answered.
  await explorer.line(inlinedBody).hover({ position: { x: 12, y: 8 } });
  const previewed = explorer.view("disassembly").locator(".previewed");
  await expect.poll(() => previewed.count()).toBeGreaterThan(0);
  const address = await previewed.first().getAttribute("data-address");
  await explorer.view("disassembly").locator(`[data-address="${address}"] .address`).hover();
  await expect
    .poll(() => explorer.view("source").locator(".previewed").getAttribute("data-line"))
    .toBe(`${inlinedBody}`);
  expect(await explorer.line(line("One explicit time step")).getAttribute("class")).toContain("no-code");
  expect(await explorer.line(body).getAttribute("class")).not.toContain("no-code");
});

test("a variable's name on a register traces it, and a mnemonic explains itself", async () => {
  const explorer = await open(CODE_LAYOUT);
  await explorer.find("diffuse");
  const code = explorer.view("disassembly");
  await explorer.click(code.locator(".variable", { hasText: "size" }).first());
  expect(await code.locator(".traced").first().innerText()).toContain("size");

  await explorer.clickLine(innerLoop);
  await explorer.click(explorer.rows("loops").filter({ hasText: "vector" }).first());
  await explorer.rows("disassembly", "whole").getByText("mulpd").first().hover();
  expect(await explorer.page.getByRole("tooltip").innerText()).toMatch(/packed.*multipl/is);
});

test("a row that the pointer rests on selects nothing, and its click asks nothing again", async () => {
  const explorer = await open(CODE_LAYOUT);
  await explorer.clickLine(outerLoop);
  const before = await explorer.selectedAddresses();
  const row = explorer.rows("loops").filter({ hasText: "vector" }).first();
  const asked = explorer.page.waitForRequest((request) => request.postData()?.includes('"kind":"loop"') === true);
  await row.hover();
  await asked;
  expect(await explorer.selectedAddresses()).toEqual(before);

  const questions: string[] = [];
  explorer.page.on("request", (request) => questions.push(...(request.postData() ?? "").split("\n")));
  await explorer.click(row);
  expect(await explorer.selectedAddresses()).not.toEqual(before);
  expect(questions.filter((question) => /^(selection|tree) /.test(question))).toEqual([]);
});

test("the rows for an aim are laid out unseen, and are the same as without an aim", async () => {
  const explorer = await open(CODE_LAYOUT);
  await explorer.clickLine(outerLoop);
  const shown = () => explorer.rows("highlighted").allInnerTexts();
  const before = await shown();
  const row = explorer.rows("loops").filter({ hasText: "vector" }).first();
  await row.hover();
  const covered = await explorer.view("highlighted").locator(".list-sheet[aria-hidden]").elementHandle();
  expect(await shown()).toEqual(before);
  expect(await explorer.view("highlighted").getByRole("gridcell").count()).toBe(before.length);

  await explorer.click(row);
  expect(await covered?.evaluate((sheet) => [sheet.isConnected, sheet.ariaHidden])).toEqual([true, null]);
  const aimed = await shown();
  expect(aimed).not.toEqual(before);
  await explorer.page.reload();
  await explorer.settle();
  expect(await shown()).toEqual(aimed);
});

test("the rehearsal of a first click selects nothing and leaves no trace", async () => {
  const explorer = await open(CODE_LAYOUT);
  const { page } = explorer;
  const state = async () => [page.url(), await explorer.view("disassembly").innerText()];
  await page.locator(".rehearsal [data-selected=whole]").first().waitFor();
  const during = await state();
  expect(await page.locator("[data-view] [data-selected=whole]").count()).toBe(0);
  expect(await page.getByRole("banner").innerText()).toContain("Nothing selected");
  await page.locator(".rehearsal").waitFor({ state: "detached" });
  expect(await state()).toEqual(during);
});
