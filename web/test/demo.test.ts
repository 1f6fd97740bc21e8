import { expect, test } from "vitest";
import { violationsIn } from "./support/accessibility";
import { exampleLine, session } from "./support/session";

const { open } = session(() => ["demo"]);

test("the demo opens on its hottest loop, with its cost and the reason that it is slow", async () => {
  const explorer = await open();
  const loop = exampleLine("heat/heat.c", "void cool(", "for (int x");
  expect(await explorer.selectedLines()).toContain(loop);
  const report = explorer.view("loop-report");
  expect(await report.locator(".report-verdict").innerText()).toMatch(/^Not vectorized: \w/);
  expect(await report.getByRole("region", { name: "Cost" }).innerText()).toMatch(/\d%/);
  expect(await explorer.view("disassembly").locator(".code-costs").count()).toBeGreaterThan(0);
  expect(await explorer.view("overview").locator('.overview-entry[aria-pressed="true"]').innerText()).toContain("cool");
  expect(await explorer.view("flame").locator("canvas").count()).toBe(1);

  const sourceTop = () =>
    explorer
      .view("source")
      .locator(".cm-scroller")
      .evaluate((it) => it.scrollTop);
  await expect.poll(sourceTop).toBeGreaterThan(0);
  await explorer.preset("Profile");
  await expect.poll(sourceTop, { message: "choosing the same preset again keeps the place" }).toBeGreaterThan(0);
});

test("axe-core finds nothing wrong with the presets for code and its cost", async () => {
  expect(
    await violationsIn(
      await open(),
      "Profile",
      "Overview",
      "Code",
      "Size",
      "Graphs",
      "Annotate",
      "Transformed",
      "Advice",
      "Structure",
      "Architecture",
    ),
  ).toEqual([]);
});
