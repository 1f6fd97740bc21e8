import { expect, test } from "vitest";
import { Explorer } from "./support/browser";
import { CODE_LAYOUT, exampleLine, session } from "./support/session";

const { open, stopServer } = session(() => ["demo", "heat", "--no-record"]);
const loopIn = (name: string) => exampleLine("heat/heat.c", `void ${name}`, "for (");

test("back, forward, reload and a copied link restore the selection; the token is not in the link", async () => {
  const explorer = await open(CODE_LAYOUT);
  const { page } = explorer;
  await explorer.clickLine(loopIn("diffuse"));
  await explorer.clickLine(loopIn("cool"));

  await page.getByRole("button", { name: "Back", exact: true }).click();
  await expect.poll(explorer.breadcrumb).toContain("diffuse");
  await page.goForward();
  await expect.poll(explorer.breadcrumb).toContain("cool");

  await explorer.find("View: Sizes");
  await expect.poll(() => page.url()).toContain("sizes");
  await page.reload();
  await explorer.settle();
  expect(await explorer.selectedLines()).toContain(loopIn("cool"));
  expect(await explorer.view("sizes").isVisible()).toBe(true);

  expect(page.url()).not.toContain("token");
  const tab = new Explorer(await page.context().newPage());
  await tab.page.goto(page.url());
  await tab.settle();
  expect(await tab.selectedLines()).toContain(loopIn("cool"));
});

test("a damaged link falls back with a message", async () => {
  const explorer = await open("(50_source,50");
  expect(await explorer.page.getByText("layout is damaged").isVisible()).toBe(true);
  expect(await explorer.view("overview").isVisible()).toBe(true);

  await explorer.page.goto(`${explorer.page.url().split("#")[0]}#v=1&module=other`);
  await explorer.page.getByText("other, which is not open here").waitFor();
  await explorer.settle();
});

test("the keyboard alone finds a function, walks its loops and changes the syntax", async () => {
  const explorer = await open();
  await explorer.press("2");
  await explorer.find("cool");
  await explorer.find("View: Loops");
  await expect.poll(() => explorer.view("loops").locator(":focus").count()).toBe(1);
  await explorer.press("Home", "ArrowDown", "Enter");
  expect(await explorer.rows("loops", "whole").first().innerText()).toContain("for (int y");

  expect(await explorer.view("disassembly").innerText()).toContain("%r");
  await explorer.press("i");
  expect(await explorer.view("disassembly").innerText()).not.toContain("%r");
  await explorer.press("?");
  expect(await explorer.page.getByRole("dialog").innerText()).toContain("Switch between AT&T and Intel syntax");
});

test("a pop-out stays linked in both directions, follows the theme and can be put back", async () => {
  const explorer = await open(CODE_LAYOUT);
  const { page } = explorer;
  const [window] = await Promise.all([
    page.context().waitForEvent("page"),
    page.getByRole("button", { name: "Pop out Loops" }).click(),
  ]);
  const popOut = new Explorer(window);
  await popOut.settle();
  expect(await explorer.view("loops").count()).toBe(0);

  await explorer.clickLine(loopIn("cool"));
  await expect.poll(() => popOut.rows("loops").first().innerText()).toContain("cool");
  await popOut.click(popOut.rows("loops").filter({ hasText: "for (int x" }).first());
  await expect.poll(() => decodeURIComponent(page.url())).toContain('"kind":"loop"');

  await explorer.find("Theme: dark");
  await expect.poll(() => window.locator("html").getAttribute("data-theme")).toBe("dark");
  await window.getByRole("button", { name: "Put back" }).dispatchEvent("click");
  await explorer.view("loops").waitFor();
  expect(popOut.faults).toEqual([]);
});

test("the cross on its tab closes a view", async () => {
  const explorer = await open("(50_source,50_loops)");
  await explorer.click(explorer.page.getByTitle("Close Loops"));
  expect(await explorer.page.getByRole("tab").allInnerTexts()).toEqual(["Source"]);
});

test("the page says so when the server is gone", async () => {
  const explorer = await open();
  await stopServer();
  await expect
    .poll(() => explorer.page.getByRole("alert").allInnerTexts())
    .toContainEqual(expect.stringContaining("The server is gone"));
});
