import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { violationsIn } from "./support/accessibility";
import type { Explorer } from "./support/browser";
import { session } from "./support/session";

const { open } = session(() => ["demo", "ocean"]);

const highest = (explorer: Explorer) => explorer.view("mesh").getByRole("button", { name: /^highest/ });

async function colourBy(explorer: Explorer, label: string) {
  await explorer.view("mesh").getByLabel("Colour by").selectOption({ label });
  await explorer.settle();
}

test("the slowest block leads to its rank's timeline, and on to its hottest loop", async () => {
  const explorer = await open();
  expect(await explorer.view("mesh").locator(".mesh-caption strong").allInnerTexts()).toEqual(["plain", "balanced"]);
  const rank = (await highest(explorer).first().innerText()).replace(/.* on /, "");
  await explorer.click(highest(explorer).first());
  expect(await explorer.page.locator(".scope-chip").innerText()).toContain(rank);
  expect(await explorer.view("mesh").locator(".mesh-legend").innerText()).toContain("halo of the selection");
  await expect
    .poll(() => explorer.view("timeline").getByRole("treeitem", { name: rank, exact: true, selected: true }).count())
    .toBe(1);

  await explorer.click(explorer.rows("hot-spots").filter({ hasText: "ocean.c" }).first());
  await explorer.click(explorer.page.getByRole("button", { name: "Profile", exact: true }));
  expect(await explorer.view("source").locator('[data-line][data-selected="whole"]').first().innerText()).toContain(
    "for (",
  );
  expect(await explorer.page.locator(".scope-chip").innerText()).toContain(rank);
});

test("the balanced partition has the smaller largest block, and a click picks the block that the tip names", async () => {
  const explorer = await open("(100_mesh)");
  await colourBy(explorer, "cells, with the halo");
  const [plain = 0, balanced = 0] = (await highest(explorer).allInnerTexts()).map((text) => Number(/\d+/.exec(text)));
  expect(balanced).toBeLessThan(plain);

  // The middle of the left globe lies in the Gulf of Guinea, and open sea is to the south-west of it.
  const { x = 0, y = 0, width = 0, height = 0 } = (await explorer.view("mesh").locator("canvas").boundingBox()) ?? {};
  await explorer.page.mouse.click(x + width / 4 - 60, y + height / 2 + 120);
  await explorer.settle();
  const rank = /rank \d+/.exec(await explorer.page.getByRole("tooltip").innerText())?.[0];
  expect(await explorer.page.locator(".scope-chip").textContent()).toBe(`${rank} ×`);
});

test("the globe and the map save as different pictures", async () => {
  const explorer = await open("(100_mesh)");
  const save = async () => {
    const download = explorer.page.waitForEvent("download");
    await explorer.view("mesh").getByRole("button", { name: "Save PNG" }).click();
    return readFileSync(await (await download).path());
  };
  const globe = await save();
  await explorer.click(explorer.view("mesh").getByRole("button", { name: "Map" }));
  expect(globe.subarray(1, 4).toString()).toBe("PNG");
  expect(globe.length).toBeGreaterThan(50_000); // Captions alone take far less.
  expect(globe.equals(await save())).toBe(false);
});

test("axe-core finds nothing wrong with the Mesh preset", async () => {
  expect(await violationsIn(await open(), "Mesh")).toEqual([]);
});
