import type { Locator } from "playwright-core";

const FRAMES = 60;

/** The milliseconds from a press of the left arrow until a WebGL canvas is drawn, in words. */
export async function frameTimes(target: Locator, keys = { shiftKey: false }): Promise<string> {
  const times = await target.evaluate(
    async (canvas: HTMLCanvasElement, { frames, held }) => {
      const gl = canvas.getContext("webgl2");
      const gaps: number[] = [];
      for (let frame = 0; frame < frames; frame++) {
        const start = performance.now();
        canvas.dispatchEvent(
          new KeyboardEvent("keydown", { key: "ArrowLeft", bubbles: true, cancelable: true, ...held }),
        );
        await new Promise(requestAnimationFrame);
        gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4)); // Waits until it is drawn.
        gaps.push(performance.now() - start);
      }
      return gaps.sort((a, b) => a - b);
    },
    { frames: FRAMES, held: keys },
  );
  const at = (share: number) => times[Math.floor(share * FRAMES)]?.toFixed(0);
  return `median ${at(0.5)}, 90% ${at(0.9)}`;
}
