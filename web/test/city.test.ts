import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import type { Explorer } from "./support/browser";
import { largeProgram } from "./support/largeProgram";
import { exampleLine, session } from "./support/session";

const labels = (explorer: Explorer, kind: string) => explorer.view("city").locator(`.city-label[data-kind="${kind}"]`);
const selected = (explorer: Explorer) => explorer.view("city").locator('.city-label[aria-pressed="true"]');
const legend = (explorer: Explorer) => explorer.view("city").locator(".city-legend");
const map = (explorer: Explorer) => explorer.view("city").getByRole("application");

async function choose(explorer: Explorer, setting: string, value: string) {
  await legend(explorer).getByLabel(setting, { exact: true }).selectOption(value);
  await explorer.settle();
}

/** A point among the pixels of the buildings that have the most red for their green. */
async function reddest(explorer: Explorer) {
  const hidden = ".city-map > :not(.city-towers) { visibility: hidden }";
  const png = await map(explorer).screenshot({ style: hidden });
  return explorer.page.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d") as OffscreenCanvasRenderingContext2D;
    pen.drawImage(image, 0, 0);
    const { data } = pen.getImageData(0, 0, image.width, image.height);
    const reds = Array.from({ length: data.length / 4 }, (_, i) => (data[4 * i] ?? 0) - (data[4 * i + 1] ?? 0));
    const most = reds.reduce((a, b) => Math.max(a, b));
    const roof = [...reds.keys()].filter((i) => reds[i] === most);
    const mean = (of: (pixel: number) => number) => roof.reduce((sum, i) => sum + of(i), 0) / roof.length;
    return { x: mean((i) => i % image.width), y: mean((i) => i / image.width) };
  }, png.toString("base64"));
}

describe("the demo", () => {
  const { open, api } = session(() => ["demo", "city"]);

  test("the reddest tower is the hottest function, and a click on it reaches its loops and assembly", async () => {
    const [{ symbol }] = (await api("hot?by=function")).rows;
    const explorer = await open();
    await explorer.press("x");
    expect(await selected(explorer).count()).toBe(0);
    await explorer.click(map(explorer), { position: await reddest(explorer) });

    expect(await selected(explorer).allInnerTexts()).toEqual([symbol]);
    expect(await explorer.page.getByRole("tooltip").innerText()).toMatch(/time: [\d.]+ m?s \([\d.]+%\)/);
    expect(await explorer.breadcrumb()).toContain(symbol);
    expect(await explorer.rows("loops").allInnerTexts()).toContainEqual(expect.stringContaining("for (int x"));
    expect(await explorer.view("disassembly").locator(".toolbar").innerText()).toContain(symbol);
    expect(await explorer.selectedAddresses()).not.toEqual([]);
    expect(await labels(explorer, "island").allInnerTexts()).toEqual(expect.arrayContaining(["water", "field"]));

    await explorer.clickLine(exampleLine("city/water/flow.c", "gather_water", "for (int i"));
    expect(await selected(explorer).allInnerTexts()).toEqual(["gather_water"]);
  });

  test("search flies to a function, an icon leads to its finding, and a link keeps the settings", async () => {
    const explorer = await open("(70_city,30_source)");
    await explorer.view("city").getByRole("searchbox").fill("write_head");
    await explorer.press("Enter");
    expect(await selected(explorer).allInnerTexts()).toEqual(["write_header"]);
    await choose(explorer, "Findings", "unsafe-call");
    await explorer.click(explorer.view("city").getByTitle("sprintf"));
    expect(await explorer.selectedLines()).toEqual([exampleLine("city/view/picture.c", "sprintf")]);

    await explorer.find("strike_lightning");
    await choose(explorer, "Calls", "to");
    expect(await legend(explorer).getByRole("status").innerText()).toBe("1 of 1 pair");
    await choose(explorer, "Colour", "vectorized");
    expect(await legend(explorer).innerText()).toMatch(/100%\s+unknown/);
    await map(explorer).focus();
    await explorer.press("t");
    await explorer.page.reload();
    await explorer.settle();
    expect(await map(explorer).getAttribute("aria-label")).toBe("The treemap");
    expect(await legend(explorer).getByLabel("Colour").inputValue()).toBe("vectorized");
  });

  test("it asks nothing until it is opened, and is flat without WebGL", async () => {
    const explorer = await open("(100_overview)");
    const asked: string[] = [];
    explorer.page.on("request", (request) => asked.push(`${request.url()} ${request.postData()}`));
    await explorer.page.addInitScript(() => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (this: HTMLCanvasElement, kind: string) {
        return kind === "2d" ? getContext.call(this, kind) : null;
      } as typeof getContext;
    });
    await explorer.page.reload();
    await explorer.settle();
    expect(asked.join()).not.toContain("city-values");
    await explorer.click(explorer.page.getByRole("button", { name: "Architecture" }));
    expect(asked.join()).toContain("city-values");
    expect(await map(explorer).getAttribute("aria-label")).toBe("The treemap");
    await explorer.click(labels(explorer, "building").getByText("draw_valley"));
    expect(await explorer.breadcrumb()).toContain("draw_valley");
  });
});

describe("a large program", () => {
  const folder = mkdtempSync(join(tmpdir(), "optweave-city-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const { open } = session(() => ["open", largeProgram(folder, 50_000)]);

  test("50,000 buildings take two draw calls, and a city at rest none", async () => {
    const explorer = await open("(100_notes)");
    const draws = await explorer.page.evaluateHandle(() => {
      const made: { name: string; instances: number }[] = [];
      const gl = WebGL2RenderingContext.prototype as unknown as Record<string, (...words: number[]) => void>;
      for (const name of Object.keys(gl).filter((it) => /^draw(Arrays|Elements|Range)/.test(it))) {
        const draw = gl[name];
        gl[name] = function (...words) {
          made.push({ name, instances: words.at(-1) ?? 0 });
          draw?.apply(this, words);
        };
      }
      return made;
    });
    await explorer.find("View: City");
    expect(await explorer.view("city").locator(".toolbar").innerText()).toContain("50,000 functions in 1,000 files");
    expect(await labels(explorer, "city").count()).toBe(0);
    await map(explorer).hover(); // Waits until the map has its final size, which the legend's late answers change.
    const frame = [
      { name: "drawArraysInstanced", instances: 50_000 },
      { name: "drawArraysInstanced", instances: expect.any(Number) },
    ];
    const opening = await draws.evaluate((made) => made.splice(0));
    expect(opening.length).toBeGreaterThan(0);
    while (opening.length > 0) expect(opening.splice(0, frame.length)).toEqual(frame);
    await map(explorer).hover({ position: { x: 400, y: 300 } });
    await explorer.settle();
    expect(await draws.jsonValue()).toEqual([]);

    await explorer.view("city").getByRole("searchbox").fill("f31416");
    await explorer.press("Enter");
    expect(await selected(explorer).allInnerTexts()).toEqual(["f31416"]);
    expect(await labels(explorer, "city").count()).toBeGreaterThan(0);
  });
});
