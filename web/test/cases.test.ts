import { describe, expect, test } from "vitest";
import { violationsIn } from "./support/accessibility";
import type { Explorer } from "./support/browser";
import { exampleLine, session } from "./support/session";

/** A row's words between single blanks. */
const texts = async (explorer: Explorer, view: string) =>
  (await explorer.rows(view).allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());

const compare = (explorer: Explorer) =>
  explorer.click(explorer.page.locator(".top-bar").getByText("Compare", { exact: true }));

const total = (explorer: Explorer, name: string) =>
  explorer.view("changes").locator(`dt:text-is("${name}") + dd`).innerText();

/** For each process or thread of a run, how busy it is in each column of time. */
const busyStrips = (explorer: Explorer, run: "Old" | "New") =>
  explorer
    .view("trace-changes")
    .getByRole("region", { name: run })
    .locator("path")
    .evaluateAll((paths) =>
      paths.map((path) => [...(path.getAttribute("d") ?? "").matchAll(/V(\d+)h/g)].map(([, y]) => 100 - Number(y))),
    );

describe("demo master-worker", () => {
  const { open } = session(() => ["demo", "master-worker"]);
  const creation = exampleLine("master-worker/worker.cpp", "RemoteWorker::RemoteWorker", "MPI_Recv");

  test("a worker is built for each job, and the master waits for that", async () => {
    const explorer = await open();
    const objects = explorer.view("objects");
    expect(await objects.getByTitle("RemoteWorker", { exact: true }).innerText()).toMatch(/18$/);
    expect(await texts(explorer, "classes")).toContainEqual(expect.stringMatching(/^PrimeCounter 18 72 /));

    await explorer.click(explorer.rows("waits").filter({ hasText: `worker.cpp:${creation}` }));
    expect(await explorer.selectedLines()).toEqual([creation]);
    const waiting = objects.getByRole("treeitem", { selected: true });
    expect(await waiting.getAttribute("title")).toMatch(/^RemoteWorker #\d+$/);
    const methods = explorer.view("classes").getByRole("listbox", { name: "Methods" });
    expect(await methods.getByRole("option", { selected: true }).innerText()).toMatch(/^RemoteWorker\s*\(int\)\s+18/);
  });

  test("a class leads to its source and its objects, and a method to its definition", async () => {
    const explorer = await open();
    await explorer.click(explorer.rows("classes").filter({ hasText: "PrimeCounter" }));
    expect(await explorer.selectedLines()).toEqual([exampleLine("master-worker/worker.hpp", "class PrimeCounter")]);
    const lit = explorer.view("objects").getByRole("treeitem", { selected: true });
    expect(await lit.first().getAttribute("title")).toBe("PrimeCounter");

    await explorer.click(explorer.rows("classes").filter({ hasText: "start(int)" }));
    expect(await explorer.breadcrumb()).toContain("PrimeCounter::start");

    await explorer.click(explorer.view("objects").getByTitle("RemoteWorker #1", { exact: true }));
    expect(await explorer.breadcrumb()).toContain("RemoteWorker::RemoteWorker");
  });

  test("the fix builds three, with half the messages", async () => {
    const explorer = await open();
    await compare(explorer);
    expect(await total(explorer, "messages")).toMatch(/^93 → 48 /);
    expect(await texts(explorer, "trace-changes")).toContainEqual(
      expect.stringMatching(new RegExp(`^Late sender .*worker.cpp ?:${creation} \\d+ → [0-3] `)),
    );
    await explorer.click(explorer.view("trace-changes").getByRole("button", { name: "Calls" }));
    expect(await texts(explorer, "trace-changes")).toContainEqual(expect.stringMatching(/^PrimeCounter::Pr.* 18 → 3 /));
  });

  test("axe-core finds nothing wrong with the presets for traces", async () => {
    expect(await violationsIn(await open(), "Objects", "Timeline", "Balance", "Ranks", "Compare")).toEqual([]);
  });
});

describe("demo merge-sort", () => {
  const { open } = session(() => ["demo", "merge-sort"]);

  test("the merging ranks wait for their children, at the lines of the calls", async () => {
    const explorer = await open();
    expect(await explorer.view("timeline").getByRole("treeitem", { name: /^rank/ }).count()).toBe(7);
    const call = exampleLine("merge-sort/before/tree.c", "MPI_Recv");
    const wait = explorer.rows("waits").filter({ hasText: `tree.c:${call}` });
    expect(await wait.innerText()).toMatch(/Late sender.*3 lanes/s);
    await explorer.click(wait);
    expect(await explorer.selectedLines()).toEqual([call]);
  });

  test("one rank works at a time, and after the fix fewer ranks work together", async () => {
    const explorer = await open();
    await compare(explorer);
    expect(await total(explorer, "processes")).toMatch(/^7 → 4 /);
    expect(await total(explorer, "messages")).toMatch(/^12 → 6 /);
    /** How many ranks are busy, on average over the time in which any is. */
    const together = (strips: number[][]) => {
      const sums = strips[0]?.map((_, x) => strips.reduce((sum, strip) => sum + (strip[x] ?? 0), 0) / 100) ?? [];
      return sums.reduce((a, b) => a + b) / sums.filter((sum) => sum > 0).length;
    };
    const before = together(await busyStrips(explorer, "Old"));
    expect(before).toBeLessThan(1.2);
    expect(together(await busyStrips(explorer, "New"))).toBeGreaterThan(before);
  });
});

describe("demo text-search", () => {
  const { open } = session(() => ["demo", "text-search"]);

  test("the master only waits, and all twenty texts are read", async () => {
    const explorer = await open();
    const join = exampleLine("text-search/before/search.cpp", ".join()");
    expect(await texts(explorer, "waits")).toEqual([expect.stringMatching(new RegExp(`^Join.*search.cpp ?:${join}`))]);
    const group = explorer.view("objects").getByTitle("Text", { exact: true });
    expect(await group.innerText()).toMatch(/20$/);
    await explorer.click(group);
    expect(
      await explorer
        .view("objects")
        .getByRole("treeitem", { name: /^Text #/ })
        .count(),
    ).toBe(0);

    await explorer.click(explorer.page.getByText("Object times", { exact: true }));
    await explorer.view("object-times").getByRole("searchbox").fill("worker");
    const workers = explorer.rows("object-times").filter({ hasText: /^Worker #/ });
    await expect.poll(() => workers.count()).toBe(3);
  });

  test("after the fix the master searches too, and stops with the rest", async () => {
    const explorer = await open();
    await compare(explorer);
    await explorer.click(explorer.view("trace-changes").getByRole("button", { name: "Calls" }));
    const rows = await texts(explorer, "trace-changes");
    expect(rows).toContainEqual(expect.stringMatching(/^Searcher::search.* 3 → 4 /));
    const read = rows.find((row) => row.startsWith("Text::holds"))?.match(/ 20 → (\d+) /);
    expect(Number(read?.[1])).toBeLessThan(20);
  });
});

describe("a binary without a trace", () => {
  const { open } = session(() => ["demo", "text-search", "--no-record"]);

  test("has its classes under their bases", async () => {
    const explorer = await open("(50_classes,50_source)");
    await explorer.view("classes").getByRole("searchbox").fill("worker");
    await expect.poll(() => texts(explorer, "classes")).toHaveLength(2);
    const worker = explorer.view("classes").getByRole("treeitem", { level: 2 });
    await explorer.click(worker);
    expect(await explorer.selectedLines()).toEqual([exampleLine("text-search/search.hpp", "class Worker")]);
    expect(await explorer.view("classes").innerText()).toContain("Worker : Searcher");
  });
});
