import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { session } from "./support/session";

const RANKS = 32;
const MISSING = 5;
const SLOWEST = 20;

const folder = mkdtempSync(join(tmpdir(), "optweave-web-"));
afterAll(() => rmSync(folder, { recursive: true }));

/** The time follows the cells, and the edges only follow the cells too. */
function writeProfiles() {
  const program = join(folder, "solver");
  writeFileSync(`${program}.c`, "int total;\n\nvoid advect(int n) { total += n; }\n\nint main() { advect(3); }\n");
  execFileSync("gcc", ["-g", "-o", program, `${program}.c`]);
  mkdirSync(join(folder, "tau"));
  for (let rank = 0; rank < RANKS; rank++) {
    const cells = rank === SLOWEST ? 600 : 300 + ((rank * 37) % 100);
    const work = 1000 * cells + ((rank * 7919) % 3001);
    const metadata = Object.entries({ Executable: program, nCells: cells, nEdges: 3 * cells + ((rank * rank) % 61) })
      .map(([name, value]) => `<attribute><name>${name}</name><value>${value}</value></attribute>`)
      .join("");
    const lines = [
      "2 templated_functions_MULTI_TIME",
      `# Name Calls Subrs Excl Incl ProfileCalls # <metadata>${metadata}</metadata>`,
      `"advect [{/far/away/solver.c} {3,1}-{3,34}]" 10 0 ${work} ${work} 0 GROUP="TAU_USER"`,
      `"MPI_Wait()  " 10 0 ${700_000 - work} ${700_000 - work} 0 GROUP="MPI"`,
      "0 aggregates\n",
    ];
    if (rank !== MISSING) writeFileSync(join(folder, `tau/profile.${rank}.0.0`), lines.join("\n"));
  }
  return ["open", join(folder, "tau"), "--binary", program];
}

const { open } = session(writeProfiles);

test("a TAU profile opens on its imbalance, its cause and its missing rank", async () => {
  const explorer = await open();
  expect(await explorer.rows("rank-timers", "whole").innerText()).toContain("computation");
  expect(await explorer.view("ranks").innerText()).toMatch(/1 outlier:\s*rank 20\s.*1 rank missing/s);
  expect(await explorer.rows("correlations").first().innerText()).toMatch(/nCells\s*likely cause/);
  expect(await explorer.rows("correlations").nth(1).innerText()).toMatch(/nEdges\s*follows/);
  await explorer.view("correlations").getByRole("img", { name: "computation against nCells" }).waitFor();
});

test("a click on a bar picks its rank everywhere, and clearing the lanes shows here", async () => {
  const explorer = await open();
  const chart = explorer.view("ranks").getByRole("img", { name: "computation by rank" });
  const width = (await chart.boundingBox())?.width ?? 0;
  const bar = (rank: number) => ({ position: { x: 62 + ((width - 76) * (rank + 0.5)) / RANKS, y: 60 } });
  await explorer.click(chart, bar(MISSING));
  expect(await explorer.view("ranks").getByRole("status").innerText()).toBe("Rank 5: missing");
  await explorer.click(chart, bar(SLOWEST));
  expect(await explorer.view("ranks").getByRole("status").innerText()).toBe("Rank 20: 602 ms");
  await explorer.click(explorer.page.locator(".scope-chip", { hasText: "rank 20" }));
  expect(await explorer.view("ranks").getByRole("status").count()).toBe(0);
});

test("a timer leads to its source, and a pattern to a sum", async () => {
  const explorer = await open("(30_rank-timers,40_ranks,30_source)");
  await explorer.click(explorer.rows("rank-timers").filter({ hasText: "advect" }));
  await expect.poll(explorer.selectedLines, { timeout: 60_000 }).toEqual([3]);
  await explorer.view("rank-timers").getByRole("searchbox").fill("MPI_W*");
  await explorer.click(explorer.rows("rank-timers").filter({ hasText: "MPI_W*" }));
  expect(await explorer.view("ranks").innerText()).toContain("Least 97.7 ms on rank 20");
});
