import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { CODE_LAYOUT, session } from "./support/session";

const LONG_NAME = `long_${"n".repeat(137_777 - 9)}_end`;
const MARKUP = "<img src=x onerror=alert(1)>";
/** Enough rows of 20 pixels to pass the 33 million that Chromium can scroll. */
const PADDING = 1_800_000;

const folder = mkdtempSync(join(tmpdir(), "optweave-web-"));
afterAll(() => rmSync(folder, { recursive: true }));

function build(extra = "") {
  const program = [
    `/* </div>${MARKUP} */ int total;`,
    `void marked(int n) __asm__("\\"${MARKUP}\\"");`,
    "void marked(int n) { total += n; }",
    `void ${LONG_NAME}(void) { total++; }`,
    `void padded(void) { __asm__(".fill ${PADDING}, 1, 0xf8"); }`,
    "int last(int n) { return n * total; }",
    extra,
  ];
  writeFileSync(join(folder, "odd.c"), program.join("\r\n"));
  writeFileSync(
    join(folder, "gone.c"),
    "int sum(int *a, int n) {\n int s = 0;\n while (n--)\n  s += a[n];\n return s;\n}\n",
  );
  execFileSync("gcc", ["-O1", "-g", "-shared", "-fPIC", "-o", "odd.so", "gone.c", "odd.c"], { cwd: folder });
  rmSync(join(folder, "gone.c"));
  return join(folder, "odd.so");
}

const { open } = session(() => ["open", build()]);

test("a name of 137,777 characters is elided in the middle and can be seen whole", async () => {
  const explorer = await open(CODE_LAYOUT);
  await explorer.find("long_nnn");
  const heading = explorer.view("disassembly").locator(".function-heading", { hasText: "long_nnn" });
  expect(await heading.textContent()).toMatch(/^long_n{1,256}…n{1,256}_end/);
  await heading.getByRole("button", { name: "whole name" }).click();
  expect((await explorer.page.getByRole("textbox", { name: "Name", exact: true }).inputValue()) === LONG_NAME).toBe(
    true,
  );
});

test("markup in source and names stays text", async () => {
  const explorer = await open("(30_overview,30_source,40_(50_disassembly,50_sizes))");
  await explorer.find("odd.c:3");
  expect(await explorer.line(1).textContent()).toContain(`</div>${MARKUP}`);
  expect(await explorer.view("disassembly").textContent()).toContain(MARKUP);
  for (const view of ["overview", "sizes"])
    expect(await explorer.view(view).getByTitle(MARKUP).count()).toBeGreaterThan(0);
  expect(await explorer.page.locator('img[src="x"]').count()).toBe(0);
});

test("a missing file says so, and its lines can still be selected", async () => {
  const explorer = await open(CODE_LAYOUT);
  await explorer.find("sum");
  expect(await explorer.view("source").getByRole("status").innerText()).toMatch(/gone\.c was not found.*--source/s);
  await explorer.click(explorer.rows("source").filter({ hasText: "line 4" }));
  expect(await explorer.rows("disassembly", "whole").allInnerTexts()).toContainEqual(expect.stringContaining("add"));
});

test("a listing longer than a browser can scroll is reached to its end, and the wheel keeps its speed", async () => {
  const explorer = await open(CODE_LAYOUT);
  const top = async () => Number(await explorer.rows("disassembly").first().getAttribute("data-index"));
  await explorer.find("last");
  expect(await explorer.rows("disassembly", "whole").allInnerTexts()).toContainEqual(expect.stringContaining("imul"));
  expect(await top()).toBeGreaterThan(PADDING - 100);

  const scroller = explorer.view("disassembly").getByRole("grid");
  await scroller.evaluate((element) => element.scrollTo(0, element.scrollHeight / 2));
  await expect.poll(async () => Math.round((100 * (await top())) / PADDING)).toBe(50);
  const middle = await top();
  await scroller.hover();
  await explorer.page.mouse.wheel(0, 200);
  await expect.poll(top).toBe(middle + 10);
});

test("after a rebuild the page offers to reload, and keeps the selection", async () => {
  const explorer = await open(CODE_LAYOUT);
  await explorer.find("last");
  build("int added(void) { return 7; }");
  await explorer.page.getByRole("button", { name: "Reload", exact: true }).click();
  await explorer.view("disassembly").getByRole("button", { name: "added" }).waitFor();
  await explorer.settle();
  expect(await explorer.rows("disassembly", "whole").allInnerTexts()).toContainEqual(expect.stringContaining("imul"));
});
