import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";

/** `$CHROMIUM`, or the one on the PATH. */
export function launchBrowser(): Promise<Browser> {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (executablePath === undefined) throw new Error("No Chromium on the PATH. Install it, or set CHROMIUM.");
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  return chromium.launch({ executablePath, args });
}

/** Runs in the page. */
export function allSettled(): boolean {
  const views = [...document.querySelectorAll<HTMLElement>("[data-view]")];
  return views.length > 0 && views.every((view) => view.dataset.settled === document.documentElement.dataset.selection);
}

/** One window of the explorer, driven as a user would. Every action waits until the views have settled. */
export class Explorer {
  /** Uncaught exceptions, and whatever the page's content security policy refused. */
  readonly faults: string[] = [];

  constructor(readonly page: Page) {
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on(
      "console",
      (message) => message.text().includes("Content Security Policy") && this.faults.push(message.text()),
    );
  }

  static async open(browser: Browser, url: string, layout?: string): Promise<Explorer> {
    const context = await browser.newContext({ viewport: { width: 1600, height: 900 } });
    const explorer = new Explorer(await context.newPage());
    await explorer.page.goto(layout === undefined ? url : `${url.split("#")[0]}#v=1&layout=${layout}`);
    await explorer.settle();
    return explorer;
  }

  async settle() {
    await this.page.waitForSelector("html[data-selection]", { state: "attached" });
    await this.page.waitForFunction(allSettled, undefined, { timeout: 100_000 });
    await this.page.evaluate(() => dispatchEvent(new Event("pagehide"))); // Brings the address up to date at once.
  }

  view = (id: string) => this.page.locator(`[data-view="${id}"]`);

  /** A list's rows in sight, or those of them that are selected in the given way. */
  rows = (id: string, selected?: "whole" | "part") =>
    this.view(id).locator(`.list-sheet:not([aria-hidden]) .row${selected ? `[data-selected="${selected}"]` : ""}`);

  line = (number: number) => this.view("source").locator(`[data-line="${number}"]`);

  selectedLines = () =>
    this.view("source")
      .locator('[data-line][data-selected="whole"]')
      .evaluateAll((lines) => lines.map((line) => Number(line.dataset.line)));

  selectedAddresses = () =>
    this.rows("disassembly", "whole")
      .locator("[data-address]")
      .evaluateAll((rows) => rows.map((row) => Number(row.dataset.address)));

  breadcrumb = () => this.page.getByRole("navigation", { name: "Selection" }).innerText();

  async click(target: Locator, options?: Parameters<Locator["click"]>[0]) {
    await target.click(options);
    await this.settle();
  }

  /** Scrolls the source to a line first, since only the lines near the window exist. */
  async clickLine(number: number, modifiers: "Shift"[] = []) {
    await this.view("source")
      .locator(".cm-scroller")
      .evaluate((scroller, line) => {
        const height = scroller.querySelector(".cm-line")?.clientHeight ?? 0;
        scroller.scrollTo(0, line * height - scroller.clientHeight / 2);
      }, number);
    await this.click(this.line(number), { modifiers, position: { x: 12, y: 8 } });
  }

  async press(...keys: string[]) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  /** The top bar has a button for it, or else an entry under More. */
  async preset(title: string) {
    const button = this.page.getByRole("group", { name: "Presets" }).getByRole("button", { name: title, exact: true });
    if ((await button.count()) > 0) return this.click(button);
    await this.page.getByRole("button", { name: "More presets" }).click();
    await this.click(this.page.getByRole("menu").getByText(title, { exact: true }));
  }

  /** Takes the palette's first match. */
  async find(text: string) {
    await this.page.keyboard.press("Control+k");
    await this.page.getByRole("dialog").getByRole("combobox").fill(text);
    await this.page.keyboard.press("Enter");
    await this.page.getByRole("dialog", { name: /^Find/ }).waitFor({ state: "detached" });
    await this.settle();
  }
}
