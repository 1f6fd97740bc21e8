import { expect, test } from "vitest";
import { Explorer, launchBrowser } from "../test/support/browser";
import { serve } from "../test/support/server";

const FRAMES = 60;

test("turning the globe", async ({ onTestFinished }) => {
  const server = await serve("open", process.env.MESH ?? "");
  onTestFinished(server.stop);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const explorer = await Explorer.open(browser, server.url, "(100_mesh)");
  const member = explorer.view("mesh").getByLabel("Member");
  if ((await member.count()) > 0) await member.selectOption({ index: 1 });
  await explorer.settle();

  const times = await explorer
    .view("mesh")
    .locator("canvas")
    .evaluate(async (canvas: HTMLCanvasElement, frames) => {
      const gl = canvas.getContext("webgl2");
      const gaps: number[] = [];
      for (let frame = 0; frame < frames; frame++) {
        const start = performance.now();
        canvas.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft", bubbles: true, cancelable: true }));
        await new Promise(requestAnimationFrame);
        gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4)); // Waits until it is drawn.
        gaps.push(performance.now() - start);
      }
      return gaps.sort((a, b) => a - b);
    }, FRAMES);
  const at = (share: number) => times[Math.floor(share * FRAMES)]?.toFixed(0);
  process.stdout.write(`ms for each frame of a turn, without a GPU: median ${at(0.5)}, 90% ${at(0.9)}\n`);
  expect(explorer.faults).toEqual([]);
});
