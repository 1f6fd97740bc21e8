import type { Explorer } from "./browser";

/** The Timeline of a window, addressed by lanes and times instead of pixels. */
export class Timeline {
  constructor(private readonly explorer: Explorer) {}

  get view() {
    return this.explorer.view("timeline");
  }

  lane = (label: string) => this.view.getByRole("treeitem", { name: label, exact: true });

  labels = () => this.view.getByRole("treeitem").evaluateAll((items) => items.map((item) => item.ariaLabel));

  button = (name: string) => this.explorer.click(this.view.getByRole("button", { name, exact: true }));

  /** The nanoseconds in sight. */
  span = () =>
    this.view.locator(".time").evaluate(({ dataset }) => ({ start: Number(dataset.start), end: Number(dataset.end) }));

  /** Where a time lies on a line of a lane. Lines count from 0, and 0.5 is the middle of the first. */
  async point(label: string, nanos: number, line = 0.5) {
    const [row, plot] = [await this.lane(label).boundingBox(), await this.view.locator("canvas").boundingBox()];
    if (row === null || plot === null) throw new Error(`${label} is not in sight`);
    const lineHeight = await this.lane(label)
      .locator("> div")
      .evaluate((name) => name.clientHeight);
    const { start, end } = await this.span();
    return { x: plot.x + (plot.width * (nanos - start)) / (end - start), y: row.y + line * lineHeight };
  }

  async click(...at: Parameters<Timeline["point"]>) {
    const { x, y } = await this.point(...at);
    await this.explorer.page.mouse.click(x, y);
    await this.explorer.settle();
  }

  async brush(label: string, start: number, end: number) {
    const { mouse, keyboard } = this.explorer.page;
    const [from, to] = [await this.point(label, start), await this.point(label, end)];
    await mouse.move(from.x, from.y);
    await keyboard.down("Shift");
    await mouse.down();
    await mouse.move(to.x, to.y);
    await mouse.up();
    await keyboard.up("Shift");
    await this.explorer.settle();
  }

  /** Whether the canvas has a CSS colour there. It may be the name of one of the theme's variables. */
  async shows(colour: string, ...at: Parameters<Timeline["point"]>) {
    const point = await this.point(...at);
    return this.view.locator("canvas").evaluate(
      (canvas: HTMLCanvasElement, { x, y, wanted }) => {
        const { left, top } = canvas.getBoundingClientRect();
        const pen = new OffscreenCanvas(2, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
        pen.fillStyle = getComputedStyle(canvas).getPropertyValue(wanted) || wanted;
        pen.fillRect(0, 0, 1, 1);
        pen.drawImage(canvas, Math.floor(x - left), Math.floor(y - top), 1, 1, 1, 0, 1, 1);
        const { data } = pen.getImageData(0, 0, 2, 1);
        return data.slice(0, 4).join() === data.slice(4).join();
      },
      { ...point, wanted: colour },
    );
  }
}
