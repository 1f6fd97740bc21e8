// The tasks E1 to E3 with which Devkota et al. evaluated CcNav (IEEE TVCG 27(2), 2021).
import { expect, test } from "vitest";
import type { Explorer } from "./support/browser";
import { CODE_LAYOUT, exampleLine, session } from "./support/session";

const { open } = session(() => ["demo", "ltimes"]);
const line = (...texts: string[]) => exampleLine("ltimes/ltimes.cpp", ...texts);

async function openKernel() {
  const explorer = await open(CODE_LAYOUT);
  await explorer.find("ltimes_plain");
  return explorer;
}

async function packedMultiplies(explorer: Explorer) {
  await explorer.view("highlighted").getByRole("searchbox").fill("mulpd");
  await explorer.settle();
  return explorer.rows("highlighted").count();
}

test("E1: a loop's line gives the assembly of the whole loop", async () => {
  const explorer = await openKernel();
  await explorer.clickLine(line("void ltimes_plain", "for (Index d"));
  const loops = (await explorer.rows("loops", "whole").allInnerTexts()).join();
  expect(loops).toMatch(/for \(Index d.*for \(Index m/s);
  expect(loops).not.toContain("for (Index g");
  expect(await explorer.selectedLines()).toContain(line("void ltimes_plain", "phi[m"));

  await explorer.click(explorer.rows("loops", "whole").last());
  const inner = await explorer.selectedAddresses();
  await explorer.clickLine(line("void ltimes_plain", "for (Index d"));
  const outer = await explorer.selectedAddresses();
  expect(outer).toEqual(expect.arrayContaining(inner));
  expect(outer.length).toBeGreaterThan(inner.length);
});

test("E2: the verdict on the innermost loop can be checked against its instructions", async () => {
  const explorer = await openKernel();
  const innermost = line("void ltimes_plain", "for (Index m");
  await explorer.clickLine(innermost);
  expect((await explorer.rows("loops", "whole").allInnerTexts()).join()).toContain("128-bit vector");
  expect(await explorer.view("highlighted").innerText()).toMatch(/\d+ packed/);
  expect(await packedMultiplies(explorer)).toBeGreaterThan(0);

  await explorer.clickLine(line("for (double moment"));
  expect(await packedMultiplies(explorer)).toBe(0);
});

test.each([
  ["ltimes_plain", "for (Index z"],
  ["ltimes_lambda", "for (Index z"],
  ["ltimes_library", "kernel<Policy>("],
])("E3: one click on %s's line “%s” reaches its four loops and their vector code", async (variant, text) => {
  const explorer = await openKernel();
  await explorer.clickLine(line(`void ${variant}`, text));
  expect(await explorer.breadcrumb()).toContain(variant);
  const loops = explorer.rows("loops", "whole").filter({ has: explorer.page.locator(".tree-loop") });
  const levels = await loops.evaluateAll((rows) => rows.map((row) => row.ariaLevel));
  expect(new Set(levels).size).toBe(4);
  expect(await loops.filter({ hasText: "vector" }).count()).toBeGreaterThan(0);
  expect(await packedMultiplies(explorer)).toBeGreaterThan(0);
});

test("the line that calls the library selects all that was inlined there, and leads into the library", async () => {
  const explorer = await openKernel();
  await explorer.clickLine(line("kernel<Policy>("));
  const calls = await explorer.rows("inlining", "whole").allInnerTexts();
  expect(calls.join().replaceAll("\n", "")).toMatch(/kernel.*run/);
  expect(await explorer.selectedLines()).toContain(line("phi(m, g, z) += ell(m, d) * psi(d, g, z);"));

  await explorer.click(explorer.rows("loops", "whole").filter({ hasText: "vector" }).first());
  expect(await explorer.view("source").locator(".source-file").innerText()).toBe("nest.hpp");
  expect(await explorer.line(exampleLine("ltimes/nest.hpp", "struct Independent", "for (")).isVisible()).toBe(true);
});
