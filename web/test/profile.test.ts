import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Locator } from "playwright-core";
import { afterAll, expect, test } from "vitest";
import type { Explorer } from "./support/browser";
import { type Burst, perfData } from "./support/perfData";
import { session } from "./support/session";

const PROGRAM = `int weigh(int);
static inline int mix(int x) { return x * 77771; }
__attribute__((noipa)) int chain(int *a, int n) {
  for (int i = 1; i < n; i++)
    a[i] = mix(a[i - 1]);
  return a[0];
}
${"\n".repeat(192)}__attribute__((noipa)) void scale(float *a, float *b) {
  for (int i = 0; i < 1024; i++)
    a[i] = 0.3f * b[i];
}
int main(int n, char **v) {
  scale((float *)v[0], (float *)v[1]);
  return chain((int *)v[2], n) + weigh(n);
}
`;
const [MIX, CHAIN_LOOP, CHAIN_BODY, SCALE_LOOP, SCALE_BODY, SCALE_CALL] = [2, 4, 5, 201, 202, 205];
const [PROGRAM_START, LIBRARY_START, GONE_START] = [0x1000000, 0x2000000, 0x3000000];
const GONE_ID = "ab".repeat(20);

const folder = mkdtempSync(join(tmpdir(), "optweave-web-"));
afterAll(() => rmSync(folder, { recursive: true }));
const run = (...[program = "", ...args]: string[]) => execFileSync(program, args, { cwd: folder, encoding: "utf8" });

/** The first instruction of a function that matches, as objdump has it. */
function address(file: string, name: string, pattern: RegExp): number {
  const lines = run("objdump", `--disassemble=${name}`, file).split("\n");
  return Number.parseInt(lines.find((line) => pattern.test(line)) ?? "", 16);
}

/**
 * Of 1,000 samples of cycles, the first thread has 500 in scale during the first second, 70% of them scalar. The other
 * has 300 in chain, 150 in a library and 50 in one that is gone during the next.
 */
function record() {
  writeFileSync(join(folder, "k.c"), PROGRAM);
  writeFileSync(join(folder, "w.c"), "int weigh(int x) {\n  return x * 55551;\n}\n");
  run("gcc", "-O2", "-g", "-shared", "-fPIC", "-Wl,--build-id", "w.c", "-o", "libw.so");
  run(
    "gcc",
    "-O3",
    "-g",
    "-fsave-optimization-record",
    "-fPIE",
    "-pie",
    "-Wl,--build-id",
    "k.c",
    "-L.",
    "-lw",
    "-o",
    "k",
  );
  const at = (name: string, pattern: RegExp) => PROGRAM_START + address("k", name, pattern);
  const from = (callee: string) => at("main", new RegExp(`call.*<${callee}`)) + 5;
  const scalar = { thread: 100, second: 0, stack: [at("scale", /mulss/), from("scale")] };
  const vector = { ...scalar, stack: [at("scale", /mulps/), from("scale")] };
  const chain = { thread: 101, second: 1, stack: [at("chain", /imul/), from("chain")] };
  const library = { ...chain, stack: [LIBRARY_START + address("libw.so", "weigh", /imul/), from("weigh")] };
  const bursts: Burst[] = [
    { event: "cycles", count: 350, ...scalar },
    { event: "cycles", count: 150, ...vector },
    { event: "cycles", count: 300, ...chain },
    { event: "cycles", count: 150, ...library },
    { event: "cycles", count: 50, ...chain, stack: [GONE_START + 0x1000] },
    { event: "instructions", count: 700, ...scalar },
    { event: "instructions", count: 200, ...vector },
    { event: "instructions", count: 100, ...chain },
  ];
  const mapping = (file: string, start: number) => {
    const buildId = /Build ID: (\w+)/.exec(run("readelf", "-n", file))?.[1] ?? "";
    return { path: join(folder, file), start, buildId };
  };
  const gone = { path: join(folder, "libgone.so"), start: GONE_START, buildId: GONE_ID };
  const mappings = [mapping("k", PROGRAM_START), mapping("libw.so", LIBRARY_START), gone];
  writeFileSync(join(folder, "k.data"), perfData(mappings, bursts, 7));
  writeFileSync(join(folder, "gone.data"), perfData([gone], bursts.slice(4, 5)));
}

const { open } = session(() => {
  record();
  return ["open", join(folder, "k.data")];
});
const bare = session(() => ["open", join(folder, "gone.data")]);
const PROFILE = "(35_source,35_disassembly,30_(30_flame,30_samples,40_hot-spots))";

/** Each measure's text, by its title. */
const figures = (cells: Locator) =>
  cells
    .locator("[data-measure]")
    .evaluateAll((all) => Object.fromEntries(all.map((cell) => [cell.dataset.measure, cell.textContent])));
const beside = (explorer: Explorer, line: number) =>
  expect.poll(() => figures(explorer.view("source").locator(`[data-costs-of="${line}"]`)), { timeout: 15_000 });
const texts = async (rows: Locator) => (await rows.allInnerTexts()).map((text) => text.replace(/\s+/g, " "));
const press = (explorer: Explorer, view: string, name: string) =>
  explorer.click(explorer.view(view).getByRole("button", { name, exact: true }));

test("it opens on the hottest loop, beside how its time divides, and the Overview says what is missing", async () => {
  const explorer = await open("(30_source,25_disassembly,22_loop-report,23_overview)");
  expect(await explorer.selectedLines()).toEqual([SCALE_LOOP, SCALE_BODY]);
  expect(await explorer.selectedAddresses()).toContain(address("k", "scale", /mulss/));
  expect(await texts(explorer.view("loop-report").locator(".loop-variant"))).toEqual(
    expect.arrayContaining([
      "70.0% in the fallback if arrays overlap",
      expect.stringMatching(/^30.0% in the vector body/),
    ]),
  );

  const overview = explorer.view("overview");
  await overview.locator(".overview-cause").nth(1).waitFor();
  const [first, second] = await texts(overview.locator(".overview-entry"));
  expect(first).toMatch(/^50.0% for .* scale .* fallback if arrays overlap$/);
  expect(second).toMatch(/^30.0% for .* scalar chain k.c :4 .* result of an earlier/);
  const gaps = (await texts(overview.locator(".overview-gap"))).join();
  expect(gaps).toContain(`libgone.so, build id ${GONE_ID}`);
  expect(gaps).toContain("7 samples were lost");

  await explorer.click(overview.locator(".overview-entry").nth(1));
  await explorer.page.reload();
  await explorer.settle();
  expect(await explorer.breadcrumb()).toContain("chain");
});

test("two events stand side by side in source and assembly, with their ratio, as self or total", async () => {
  const explorer = await open(PROFILE);
  await beside(explorer, SCALE_BODY).toEqual({ cycles: "50.0%", instructions: "90.0%" });
  const row = await explorer.rows("disassembly").filter({ hasText: "mulss" }).getAttribute("data-index");
  const multiply = explorer.view("disassembly").locator(`.code-costs[data-index="${row}"]`);
  expect(await figures(multiply)).toEqual({ cycles: "35.0%", instructions: "70.0%" });
  expect(await explorer.view("disassembly").getByTitle("Choose events").innerText()).toContain("skid");

  await explorer.click(explorer.view("source").getByTitle("Choose events"));
  const chooser = explorer.page.getByRole("dialog", { name: "Events" });
  await explorer.click(chooser.getByLabel("instructions/cycle"));
  await explorer.click(chooser.getByRole("checkbox", { name: "cycles", exact: true }));
  await beside(explorer, SCALE_BODY).toEqual({ instructions: "90.0%", "instructions/cycle": "1.8" });
  expect(await figures(multiply)).toEqual({ instructions: "70.0%", "instructions/cycle": "2" });

  await beside(explorer, SCALE_CALL).toEqual({});
  await explorer.click(chooser.getByRole("button", { name: "Total" }));
  await beside(explorer, SCALE_CALL).toMatchObject({ instructions: "90.0%" });
});

test("the histogram and the scroll bar's marks lead to the hot spots", async () => {
  const explorer = await open(PROFILE);
  await beside(explorer, SCALE_BODY).toHaveProperty("cycles");
  expect(await explorer.line(MIX).count()).toBe(0);
  await explorer
    .view("source")
    .getByRole("slider")
    .click({ position: { x: 2, y: 8 } });
  await beside(explorer, MIX).toEqual({ cycles: "30.0%", instructions: "10.0%" });
  await explorer.view("source").getByTitle(`50.0% at line ${SCALE_BODY}`).dispatchEvent("click");
  await explorer.line(SCALE_BODY).waitFor();
});

test("a frame of the flame graph leads to its assembly, also in another module", async () => {
  const explorer = await open(PROFILE);
  const flame = explorer.view("flame");
  const clickFrame = async (name: string) => {
    await flame.getByRole("searchbox").fill(name);
    await explorer.settle();
    await explorer.press("Enter", "n");
    const [tooltip] = await texts(flame.locator(".flame-tooltip"));
    const box = await flame.locator(".flame-cursor").boundingBox();
    if (box) await explorer.page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
    await explorer.settle();
    return tooltip;
  };
  expect(await clickFrame("mix")).toMatch(/^mix inlined .* cycles, total: 30.0%, 300,000 \(300 samples\)/);
  expect(await flame.getByText("30.0% match").count()).toBe(1);
  expect(await explorer.selectedAddresses()).toContain(address("k", "chain", /imul/));

  await explorer.press("ArrowUp", "+", "Enter");
  expect(await explorer.selectedLines()).toEqual(expect.arrayContaining([CHAIN_LOOP, CHAIN_BODY]));
  expect(await flame.locator(".flame-cursor").evaluate(({ style }) => style.width)).toBe("100%");

  await explorer.press("0");
  await clickFrame("weigh");
  expect(await explorer.page.locator(".module-button").innerText()).toContain("libw.so");
  expect(await explorer.selectedAddresses()).toContain(address("libw.so", "weigh", /imul/));
  await beside(explorer, 2).toEqual({ cycles: "15.0%" });
});

test("tables, trees, remarks and the graph go by cost", async () => {
  const explorer = await open("(36_hot-spots,32_(50_loops,50_remarks),32_control-flow)");
  const graph = explorer.view("control-flow").locator(".flow-node .heat");
  expect(await graph.allInnerTexts()).toContain("35.0%");
  await press(explorer, "loops", "Filter to the selection");
  expect((await texts(explorer.rows("loops"))).map((row) => row.split(" ").at(-1)).join(" ")).toBe(
    "50.0% 35.0% 15.0% 30.0% 30.0%",
  );
  expect((await texts(explorer.rows("remarks")))[0]).toMatch(/^50.0% .* scale k.c :201/);

  await press(explorer, "hot-spots", "Bottom-up");
  const rows = explorer.rows("hot-spots");
  await explorer.click(rows.filter({ hasText: "weigh" }).getByRole("button", { name: "Open" }));
  expect((await texts(rows)).join("\n")).toMatch(/15.0% 15.0% weigh libw.so\n15.0% 15.0% main/);
  await press(explorer, "hot-spots", "Top-down");
  expect((await texts(rows))[0]).toMatch(/^95.0% main/);
});

test("picking a lane or brushing a window narrows every count", async () => {
  const explorer = await open(PROFILE);
  const samples = explorer.view("samples");
  await press(explorer, "hot-spots", "Functions");
  const hottest = async () => (await texts(explorer.rows("hot-spots")))[0];
  expect(await hottest()).toMatch(/^50.0% .* scale/);

  await explorer.click(samples.getByRole("treeitem", { name: /thread 101/ }));
  expect(await hottest()).toMatch(/^60.0% .* chain/);
  await beside(explorer, SCALE_BODY).toEqual({});
  await explorer.click(explorer.page.getByTitle("Count all lanes again"));

  const axis = await samples.locator(".time-axis").boundingBox();
  if (axis === null) throw new Error("There is no axis");
  await explorer.page.mouse.move(axis.x + 0.05 * axis.width, axis.y + 10);
  await explorer.page.mouse.down();
  await explorer.page.mouse.move(axis.x + 0.45 * axis.width, axis.y + 10, { steps: 3 });
  await explorer.page.mouse.up();
  await beside(explorer, SCALE_BODY).toEqual({ cycles: "100%", instructions: "100%" });
  await explorer.settle();
  expect(await explorer.rows("hot-spots").allInnerTexts()).toHaveLength(2);
});

test("a profile whose binaries are all missing has totals by module, and names the file to fetch", async () => {
  const explorer = await bare.open();
  const overview = (await texts(explorer.view("overview"))).join();
  expect(overview).toContain(`libgone.so, build id ${GONE_ID}`);
  expect(overview).toContain("100% libgone.so not found");
  expect(await texts(explorer.rows("hot-spots"))).toEqual(["100% 100% [libgone.so]"]);
});
