import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Explorer, launchBrowser } from "../test/support/browser";
import { frameTimes } from "../test/support/frames";
import { largeProgram } from "../test/support/largeProgram";
import { serve } from "../test/support/server";

test("moving over the city", async ({ onTestFinished }) => {
  const folder = mkdtempSync(join(tmpdir(), "optweave-city-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const server = await serve("open", process.env.PROGRAM || largeProgram(folder, 50_000));
  onTestFinished(server.stop);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const start = performance.now();
  const explorer = await Explorer.open(browser, server.url, "(100_city)");
  const view = explorer.view("city");
  const size = await view.getByText(/functions? in/).innerText();
  process.stdout.write(`${size}, shown after ${((performance.now() - start) / 1000).toFixed(1)} s\n`);

  const towers = view.locator(".city-towers");
  process.stdout.write(`ms for each frame of a turn, without a GPU: ${await frameTimes(towers, { shiftKey: true })}\n`);
  await explorer.settle();
  const exact = await towers.evaluate(async (canvas: HTMLCanvasElement) => {
    const gl = canvas.getContext("webgl2");
    const finish = () => gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    finish();
    const before = performance.now();
    document.documentElement.dataset.theme = "dark";
    await new Promise(requestAnimationFrame);
    finish();
    return performance.now() - before;
  });
  process.stdout.write(`ms to colour and draw every building, as it does at rest: ${exact.toFixed(0)}\n`);
  expect(explorer.faults).toEqual([]);
});
