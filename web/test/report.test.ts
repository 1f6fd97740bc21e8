import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { Explorer, launchBrowser } from "./support/browser";
import { runTool } from "./support/server";

const SOURCE = `float a[4096];
__attribute__((noipa)) void carry(int n) {
  for (int i = 1; i < n; i++) // </script><!--<script><img src=x onerror=alert(1)>
    a[i] = a[i] * a[i - 1] + 1;
}

static const char unrelated[] = "a secret far from the hot code";

__attribute__((noipa)) void scale(int n) {
  for (int i = 0; i < n; i++) a[i] *= 3;
}
__attribute__((noipa)) void drive(void) { carry(4096); scale(4096); __asm__ volatile(""); }
int main(void) { drive(); }
`;

const folder = mkdtempSync(join(tmpdir(), "optweave-web-"));
const shell = (command: string) => execFileSync("sh", ["-ec", command], { cwd: folder, encoding: "utf8" });
let browser: Browser;
let opened: Explorer;
const requests: string[] = [];

beforeAll(async () => {
  writeFileSync(join(folder, "a.c"), SOURCE);
  shell(`gcc -O3 -g -fsave-optimization-record a.c -o app
    valgrind -q --tool=callgrind --toggle-collect=drive --dump-instr=yes --callgrind-out-file=calls ./app`);
  runTool(folder, "report", "calls", "-o", "whole.html");
  runTool(folder, "report", "app", "--function", "carry", "--no-source", "-o", "bare.html");
  browser = await launchBrowser();
});
afterEach(async () => {
  await opened.page.context().close();
  expect(opened.faults).toEqual([]);
  expect(requests.splice(0)).toHaveLength(1);
});
afterAll(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

async function open(file: string): Promise<Page> {
  const context = await browser.newContext({ offline: true, viewport: { width: 1366, height: 768 } });
  opened = new Explorer(await context.newPage());
  opened.page.on("request", (request) => requests.push(request.url()));
  await opened.page.goto(pathToFileURL(join(folder, file)).href);
  return opened.page;
}

/** As addr2line has them. */
function addressesOfLine(line: number): number[] {
  const listed = shell(
    `objdump --disassemble=carry app | sed -n 's/^ *\\([0-9a-f]*\\):\\t.*\\t.*/\\1/p' | addr2line -ap -e app`,
  );
  return [...listed.matchAll(new RegExp(`^(0x\\w+): .*a\\.c:${line}\\b`, "gm"))].map((match) => Number(match[1]));
}

const selected = (page: Page, key: "line" | "address") =>
  page
    .locator(`[data-${key}][data-selected="whole"]`)
    .evaluateAll((rows, key) => rows.map((row) => Number(row.dataset[key])), key);

test("from disk, the hottest loop leads to its reasons, a line to its assembly, and that back to its line", async () => {
  const page = await open("whole.html");
  await page.locator(".overview-entry").first().click();
  await expect
    .poll(() => page.getByRole("region", { name: "Loop report" }).innerText())
    .toMatch(/Not vectorized: an iteration needs/);

  await page.locator('[data-line="4"]').click();
  expect(addressesOfLine(4)).not.toEqual([]);
  await expect.poll(() => selected(page, "address")).toEqual(addressesOfLine(4));
  expect(await page.locator('[data-line="4"] .cost-cell').innerText()).toMatch(/^\d\d\.\d%/);

  await page.locator(`[data-address="0x${addressesOfLine(3).at(-1)?.toString(16)}"]`).click();
  await expect.poll(() => selected(page, "line")).toEqual([3]);
  await page.getByRole("listbox", { name: "Source" }).press("ArrowDown");
  await expect.poll(() => selected(page, "line")).toEqual([4]);

  await page.goBack();
  await page.getByRole("heading", { name: "Hottest loops" }).waitFor();
});

test("source stays text, and the report names the lines that it embeds", async () => {
  const page = await open("whole.html");
  await page.getByRole("navigation").getByText("carry").click();
  expect(await page.locator('[data-line="3"]').innerText()).toContain(
    "</script><!--<script><img src=x onerror=alert(1)>",
  );
  await page.getByRole("button", { name: /Embedded sources/ }).click();
  expect(await page.getByRole("main").innerText()).toMatch(/a\.c\s+\d+ lines\s+1–5, 9–/);
  expect(readFileSync(join(folder, "whole.html"), "utf8")).not.toContain("a secret");
});

test("without source, a line's number still leads to its assembly", async () => {
  expect(readFileSync(join(folder, "bare.html"), "utf8")).not.toMatch(/int i = |a\[i - 1\] \+ 1|onerror=alert/);
  const page = await open("bare.html");
  await page.getByRole("navigation").getByText("carry").click();
  await page.locator('[data-line="4"]').click();
  await expect.poll(() => selected(page, "address")).toEqual(addressesOfLine(4));
  await page.getByRole("button", { name: /Embedded sources/ }).click();
  await page.getByText("No source text is embedded.").waitFor();
});
