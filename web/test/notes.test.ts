import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeEach, expect, test } from "vitest";
import type { Explorer } from "./support/browser";
import { session } from "./support/session";

const LAYOUT = "(30_source,35_disassembly,35_(35_variables,40_notes,25_renamings))";
const MARKUP = "<img src=x onerror=alert(1)> & <b>bold</b>";
const PROGRAM = `long sum(const long *values, long n) {
  long total = 0;
  for (long i = 0; i < n; i++)
    total += values[i];
  return total;
}
`;
const SOON = { timeout: 10_000 };

const folder = mkdtempSync(join(tmpdir(), "optweave-notes-"));
const file = join(folder, "notes.json");
beforeEach(() => rmSync(file, { force: true }));
afterAll(() => rmSync(folder, { recursive: true }));

function build(program: string) {
  writeFileSync(join(folder, "sum.c"), program);
  execFileSync("gcc", ["-O1", "-g", "-shared", "-fPIC", "-o", "sum.so", "sum.c"], { cwd: folder });
  return join(folder, "sum.so");
}

const { open } = session(() => ["open", build(PROGRAM), "--notes", file]);

const textsIn = (explorer: Explorer) => explorer.view("notes").locator(".note-text").allTextContents();

async function save(explorer: Explorer, text: string) {
  await explorer.page.getByRole("dialog").getByRole("textbox").waitFor();
  await explorer.page.keyboard.press("Control+a");
  await explorer.page.keyboard.insertText(text);
  await explorer.page.getByRole("button", { name: "Save", disabled: false }).waitFor();
  await explorer.page.keyboard.press("Control+Enter");
  await explorer.page.getByRole("dialog").waitFor({ state: "detached" });
  await explorer.settle();
}

async function noteLine(explorer: Explorer, line: number, text: string) {
  await explorer.clickLine(line);
  await explorer.press("a");
  await save(explorer, text);
}

test("a note is marked in source and code, stays text, and comes back after a deletion", async () => {
  const explorer = await open(LAYOUT);
  expect(existsSync(file)).toBe(false);
  await noteLine(explorer, 4, MARKUP);
  expect(JSON.parse(readFileSync(file, "utf8")).notes[0].text).toBe(MARKUP);
  await explorer.click(explorer.line(4), { button: "right", position: { x: 12, y: 8 } });
  expect(await explorer.page.getByRole("group", { name: "Notes" }).innerText()).toContain(MARKUP);
  await explorer.press("Escape");
  for (const view of ["source", "disassembly"]) {
    await explorer.view(view).locator(".note-mark").hover();
    expect(await explorer.page.getByRole("tooltip").innerText()).toContain(MARKUP);
  }
  expect(await explorer.page.locator('img[src="x"]').count()).toBe(0);

  await explorer.press("x");
  await explorer.click(explorer.rows("notes"));
  expect(await explorer.selectedLines()).toEqual([4]);
  await explorer.press("Delete");
  await expect.poll(() => textsIn(explorer), SOON).toEqual([]);
  await explorer.page.getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => textsIn(explorer), SOON).toEqual([MARKUP]);
});

test("two tabs see each other's notes, and editing one note in both keeps both texts", async () => {
  const [one, two] = [await open(LAYOUT), await open(LAYOUT)];
  await one.line(3).click({ button: "right" });
  await one.page.getByRole("menuitem", { name: "Add a note" }).click();
  await save(one, "first");
  await one.line(3).click({ button: "right" });
  await one.page.getByRole("menuitem", { name: /^first/ }).click();
  await expect.poll(() => textsIn(two), SOON).toEqual(["first"]);
  for (const tab of [one, two]) await tab.view("source").locator(".note-mark").click();
  await save(one, "from one");
  await save(two, "from two");
  await two.page.getByText("It now holds both texts").waitFor();
  await expect.poll(() => textsIn(one), SOON).toEqual(["from one\n\nfrom two"]);
});

test("a damaged file is named and left alone, and the typed text waits for its repair", async () => {
  const explorer = await open(LAYOUT);
  const damaged = '{\n<<<<<<< HEAD\n"version": 1';
  writeFileSync(file, damaged);
  await explorer.page.getByRole("alert").getByText("notes.json:2").waitFor();
  await explorer.clickLine(4);
  await explorer.press("a");
  await explorer.page.keyboard.insertText("hard to write again");
  await explorer.press("Control+Enter");
  await explorer.page.getByRole("dialog").getByText("merge conflict").waitFor();
  expect(readFileSync(file, "utf8")).toBe(damaged);

  rmSync(file);
  await explorer.press("Escape", "a", "Control+Enter");
  await expect.poll(() => textsIn(explorer), SOON).toEqual(["hard to write again"]);
});

test("a click on a variable traces it and leaves the list as it is", async () => {
  const explorer = await open(LAYOUT);
  await explorer.clickLine(3);
  const before = await explorer.rows("variables").allInnerTexts();
  await explorer.click(explorer.rows("variables").filter({ hasText: "total" }));
  expect(await explorer.rows("variables").allInnerTexts()).toEqual(before);
  expect(await explorer.rows("variables", "whole").innerText()).toMatch(/total\s+long( int)?\s+sum\s.*\br\w+/);
  expect(await explorer.view("disassembly").locator(".traced .variable").allInnerTexts()).toContain("total");
});

test("a renaming covers the loop, and a rebuild detaches it while a note follows its line", async () => {
  const explorer = await open(LAYOUT);
  const renamed = explorer.view("disassembly").locator(".renamed .variable");
  await noteLine(explorer, 5, "the result");
  await explorer.click(explorer.view("disassembly").locator("[data-loop] .address").first());
  await explorer.press("r");
  await save(explorer, "accumulator");
  expect(await renamed.allInnerTexts()).toContain("accumulator");
  expect(await explorer.view("disassembly").locator(".instruction:not([data-loop]) .renamed").count()).toBe(0);

  build(`int scale;\n\n${PROGRAM.replace("values[i]", "values[i] * scale")}`);
  await explorer.page.getByRole("button", { name: "Reload", exact: true }).click();
  await explorer.rows("renamings").getByText("detached").waitFor();
  await explorer.settle();
  expect(await renamed.count()).toBe(0);
  expect(await explorer.rows("notes").innerText()).toContain("sum.c:7");
});
