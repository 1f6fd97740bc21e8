import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import type { Explorer } from "./support/browser";
import { session } from "./support/session";

const SOURCE = `static int twice(int x) {
  return 2 * x;
}
int work(int n) {
  int sum = 0;
  int noise = 7;
  for (int i = 0; i < n; i++) {
    sum += twice(i);
    noise = twice(noise);
  }
  n = noise;
  return sum;
}
int main(int count, char **words) { return work(count); }
`;

const root = mkdtempSync(join(tmpdir(), "optweave-slices-"));
const folder = join(root, "source");
mkdirSync(folder);
writeFileSync(join(folder, "work.c"), SOURCE);
execFileSync("gcc", ["-g", "-O0", join(folder, "work.c"), "-o", join(root, "work")]);
afterAll(() => rmSync(root, { recursive: true }));

const litLines = (explorer: Explorer) =>
  explorer
    .view("source")
    .locator("[data-sliced]")
    .evaluateAll((lines) => lines.map((line) => Number(line.dataset.line)));

/** Puts the caret on the last name of a line that ends in a semicolon. */
async function pickLastName(explorer: Explorer, line: number) {
  await explorer.line(line).waitFor();
  await explorer.clickLine(line);
  await explorer.press("End", "ArrowLeft");
}

describe("a source folder alone", () => {
  const { open } = session(() => ["open", folder]);

  test("a slice lights its lines, outlasts a click on one, and is in the link", async () => {
    const explorer = await open("(40_source,30_(50_slice,50_def-use),30_source-flow)");
    await pickLastName(explorer, 12);
    expect(await explorer.breadcrumb()).toMatch(/work\s+work\.c:12/);
    expect(await explorer.rows("def-use").allInnerTexts()).toContainEqual(expect.stringMatching(/^5\s+sum.*8\s*12$/s));
    expect(await explorer.view("source-flow").locator('[data-selected="true"]').innerText()).toContain("return sum");

    await explorer.press("b");
    const slice = [1, 2, 4, 5, 7, 8, 12, 14];
    await expect.poll(() => litLines(explorer), { timeout: 60_000 }).toEqual(slice);
    await explorer.click(explorer.rows("slice").filter({ hasText: "2 * x" }));
    expect(await explorer.selectedLines()).toEqual([2]);

    await explorer.page.reload();
    await expect.poll(() => litLines(explorer), { timeout: 60_000 }).toEqual(slice);
    expect(await explorer.selectedLines()).toEqual([2]);
    await explorer.click(explorer.page.getByRole("button", { name: "End the slice" }));
    expect(await litLines(explorer)).toEqual([]);
  });
});

describe("with its binary", () => {
  const { open } = session(() => ["open", folder, join(root, "work")]);

  test("a slice from the line's menu selects its instructions", async () => {
    const explorer = await open("(40_source,30_slice,30_disassembly)");
    await pickLastName(explorer, 11);
    const ofOneLine = await explorer.selectedAddresses();
    await explorer.press("Shift+F10");
    await explorer.click(explorer.page.getByRole("menuitem", { name: "Backward slice of noise" }));
    await expect.poll(explorer.breadcrumb, { timeout: 60_000 }).toMatch(/slice of noise.*in 3 functions/s);
    await explorer.settle();
    await expect.poll(() => litLines(explorer), { timeout: 60_000 }).toEqual([1, 2, 4, 6, 7, 9, 11, 14]);
    expect((await explorer.selectedAddresses()).length).toBeGreaterThan(ofOneLine.length);
  });
});
