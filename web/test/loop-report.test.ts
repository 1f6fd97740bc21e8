import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import type { Explorer } from "./support/browser";
import { checkout } from "./support/server";
import { session } from "./support/session";

const LAYOUT = "(36_source,34_disassembly,30_loop-report)";
const PROGRAM = `#include <immintrin.h>
static inline void axpy(long n, double a, const double *x, double *y) {
  for (long i = 0; i < n; i++) // copied
    y[i] += a * x[i];
}
void both(long n, double *x, double *y) {
  axpy(n, 2, x, y); // vector call
  axpy(n, 3, y, y + 1); // scalar call
}
double A[512][512], B[512][512];
void scale(int rows) {
  for (int i = 0; i < rows; i++) { // outer
    for (int j = 0; j < 512; j++) // cleared
      A[i][j] = 0;
    for (int j = 0; j < 512; j++) // divided
      B[i][j] = 3 / B[i][j];
  }
}
__attribute__((noinline)) int find(int n, const int *a, int key) {
  // before the loop
  for (int i = 0; i < n; i++) // leaves early
    if (a[i] == key)
      return i;
  return -1;
}
int twice(int n, const int *a) { return 2 * find(n, a, 7); } // refused call
void by_hand(long n, float *x) {
  for (long i = 0; i < n; i += 8) // intrinsics
    _mm256_storeu_ps(x + i, _mm256_sqrt_ps(_mm256_loadu_ps(x + i)));
}
`;
const line = (mark: string) => PROGRAM.split("\n").findIndex((text) => text.endsWith(`// ${mark}`)) + 1;

const folder = mkdtempSync(join(tmpdir(), "optweave-web-"));
afterAll(() => rmSync(folder, { recursive: true }));

const { open } = session(() => {
  process.env.XDG_DATA_HOME = join(folder, "data");
  writeFileSync(join(folder, "k.c"), PROGRAM);
  const compile = "gcc -g -O3 -march=haswell -shared -fPIC -fno-semantic-interposition k.c".split(" ");
  execFileSync(`${checkout}optweave`, ["build", "--", ...compile, "-o", "recorded.so"], { cwd: folder, stdio: "pipe" });
  execFileSync("gcc", [...compile.slice(1), "-O2", "-o", "plain.so"], { cwd: folder });
  return ["open", join(folder, "recorded.so"), join(folder, "plain.so")];
});

const report = (explorer: Explorer) => explorer.view("loop-report");
const part = (explorer: Explorer, name: string) => report(explorer).getByRole("region", { name });
const verdict = (explorer: Explorer) => report(explorer).locator(".report-verdict").innerText();

test("the sketch has the nest in execution order, and a box or a proof selects its code", async () => {
  const explorer = await open(LAYOUT);
  await explorer.clickLine(line("divided") + 1);
  expect(await verdict(explorer)).toMatch(/^Vectorized with 256-bit/);
  const boxes = part(explorer, "Nest after transformation").getByRole("button");
  const texts = await boxes.allInnerTexts();
  expect(texts).toEqual(
    [/^Outer loop/, /memset/, /^Vector body\s+4 lanes × 1/].map((text) => expect.stringMatching(text)),
  );

  const divides = part(explorer, "Findings").locator(".report-finding", { hasText: "division" });
  expect(await divides.innerText()).toContain("inferred");
  expect(await part(explorer, "Findings").innerText()).toMatch(/recorded\s+loop vectorized using 32 byte/);
  await explorer.click(divides.getByRole("button"));
  expect(await explorer.rows("disassembly", "whole").allInnerTexts()).toEqual([expect.stringContaining("vdivpd")]);
  expect(await verdict(explorer)).toMatch(/^Vectorized/);

  await explorer.click(boxes.last());
  expect(await explorer.breadcrumb()).toMatch(/Loop [\d.]+/);
  expect(await explorer.selectedLines()).toContain(line("divided") + 1);
});

test("each copy has its own verdict, and a proof outside the loop leaves the report on it", async () => {
  const explorer = await open(LAYOUT);
  await explorer.clickLine(line("copied"));
  expect(await verdict(explorer)).toMatch(/^Not vectorized/);
  await report(explorer).getByLabel("Copy of the loop").selectOption({ index: 1 });
  await explorer.settle();
  expect(await verdict(explorer)).toMatch(/^Vectorized/);
  expect(await explorer.line(line("vector call")).getAttribute("data-selected")).toBe("part");

  await explorer.click(
    part(explorer, "Findings").locator(".report-finding", { hasText: "overlap" }).getByRole("button"),
  );
  expect(await verdict(explorer)).toMatch(/^Vectorized/);
  await explorer.clickLine(line("scalar call"));
  expect(await verdict(explorer)).toMatch(/^Not vectorized/);
});

test("outside a loop it offers the function's, and a refusal comes with the compiler's text", async () => {
  const explorer = await open(LAYOUT);
  await explorer.clickLine(line("before the loop"));
  await explorer.click(part(explorer, "Loops in find").getByRole("option"));
  expect(await report(explorer).locator(".report-reason").first().innerText()).toMatch(/branches.*not vectorized/s);

  await explorer.clickLine(line("intrinsics"));
  expect(await part(explorer, "Record and binary disagree").innerText()).toMatch(
    /recorded.*binary shows\s+Vector code, so from intrinsics/s,
  );
});

test("the report doesn't wait for the estimate, whose CPU is remembered", async () => {
  const explorer = await open(LAYOUT);
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await explorer.page.route("**/ui/loop-estimates", (route) => held.then(() => route.continue()));
  await explorer.clickLine(line("divided"));
  expect(await verdict(explorer)).toMatch(/^Vectorized/);
  const estimate = part(explorer, "Estimate");
  expect(await estimate.innerText()).toContain("Running llvm-mca");
  release();
  await estimate.getByText("Limited by the divider (HW").waitFor();
  expect(await estimate.innerText()).toMatch(/haswell \(compiled for\).*hits the cache/s);

  await estimate.getByLabel("CPU").selectOption("skylake");
  await estimate.getByText("Limited by the divider (SKL").waitFor();
  await explorer.page.reload();
  await estimate.getByText("Limited by the divider (SKL").waitFor();
});

test("the gutter's badges give each line's verdict", async () => {
  const explorer = await open(LAYOUT);
  const badges = (mark: string) => explorer.view("source").locator(`[data-badges-of="${line(mark)}"]`);
  expect(await badges("divided").innerText()).toBe("vec 256");
  expect(await badges("copied").innerText()).toBe("vec 1/2");
  expect(await badges("cleared").innerText()).toBe("memset");
  expect(await badges("leaves early").innerText()).toBe("control flow");
  expect(await badges("vector call").getAttribute("title")).toBe("Inlined: axpy");
  expect(await badges("refused call").innerText()).toBe("not inlined");
  await explorer.view("source").getByLabel("Legend of the gutter").click();
  expect(await explorer.page.getByRole("dialog").innerText()).toContain("vec 2/3");
});

test("a line's menu opens by pointer or keyboard, and leads to the views", async () => {
  const explorer = await open("(50_source,50_disassembly)");
  const items = explorer.page.getByRole("menuitem");
  await explorer.click(explorer.line(line("scalar call")), { button: "right", position: { x: 12, y: 8 } });
  expect(await items.allInnerTexts()).toEqual(
    [/instructions/, /^Not vectorized/, /^axpy/, /Inlin.*axpy/, /^Add a note/].map((text) =>
      expect.stringMatching(text),
    ),
  );
  await explorer.press("Escape");

  await explorer.clickLine(line("vector call"));
  await explorer.press("Shift+F10", "ArrowDown", "Enter");
  expect(await verdict(explorer)).toMatch(/^Vectorized/);
  expect(await items.count()).toBe(0);
});

test("the Overview gives causes where there are records, and else the command for them", async () => {
  const explorer = await open("overview");
  const overview = explorer.view("overview");
  await overview.getByRole("button", { name: /leaves early.*branches/ }).waitFor();
  expect(await overview.innerText()).not.toContain("optweave build");
  await explorer.click(overview.getByRole("button", { name: "plain.so" }));
  await overview.getByText("optweave build -- make").waitFor();
});
