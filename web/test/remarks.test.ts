import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { session } from "./support/session";

const LAYOUT = "(30_source,30_disassembly,40_remarks)";
const SOURCE = `int opaque(int);
static inline int triple(int x) { return 3 * x; }
void scale(int *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] = triple(a[i]);
}
void visit(int *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] = opaque(a[i]);
}
`;

const folder = mkdtempSync(join(tmpdir(), "optweave-web-"));
afterAll(() => rmSync(folder, { recursive: true }));

const { open } = session(() => {
  writeFileSync(join(folder, "k.c"), SOURCE);
  writeFileSync(join(folder, "m.c"), "int one(void) { return 1; }\n");
  execFileSync("gcc", ["-O3", "-g", "-fsave-optimization-record", "-shared", "-fPIC", "k.c", "m.c", "-o", "k.so"], {
    cwd: folder,
  });
  writeFileSync(join(folder, "k.so-m.c.opt-record.json.gz"), "no records");
  return ["open", join(folder, "k.so")];
});

test("filters narrow the table, and a click selects the remark's loop or call", async () => {
  const explorer = await open(LAYOUT);
  const view = explorer.view("remarks");
  const choose = async (label: string, value: string) => {
    await view.getByLabel(label, { exact: true }).selectOption(value);
    await explorer.settle();
  };
  expect(await view.getByRole("status").innerText()).toContain("k.so-m.c.opt-record.json.gz");

  await choose("Cause", "call");
  const refusals = await explorer.rows("remarks").allInnerTexts();
  expect(refusals.length).toBeGreaterThan(0);
  for (const text of refusals) expect(text).toMatch(/refused.*a call is in the way.*visit.*:8/s);
  await explorer.click(explorer.rows("remarks").first());
  expect(await explorer.selectedLines()).toEqual([8, 9]);

  await choose("Cause", "");
  await choose("Topic", "inlining");
  await choose("Outcome", "done");
  await explorer.click(explorer.rows("remarks"));
  expect(await explorer.breadcrumb()).toContain("triple");
});

test("the table follows a selection made elsewhere, and stays still under its own clicks", async () => {
  const explorer = await open(LAYOUT);
  await explorer.click(explorer.view("remarks").getByRole("button", { name: "Selection" }));
  await explorer.clickLine(4);
  const rows = await explorer.rows("remarks").allInnerTexts();
  expect(rows.join()).toContain("loop vectorized using 16 byte vectors");
  expect(rows.join()).not.toContain("visit");
  await explorer.click(explorer.rows("remarks").last());
  expect(await explorer.rows("remarks").allInnerTexts()).toEqual(rows);
});
