import { expect, test } from "vitest";
import { exampleLine, session } from "./support/session";

const COOL = exampleLine("heat/heat.c", "void cool(", "for (int x");

const { open } = session(() => ["demo"]);

test("the top advice leads from the Overview to its loop, its evidence and its place on the roofline", async () => {
  const explorer = await open("(50_overview,50_source)");
  const overview = explorer.view("overview");
  await explorer.click(overview.getByRole("button", { name: /-fno-math-errno/ }));
  expect(await explorer.selectedLines()).toContain(COOL);

  await explorer.click(overview.getByRole("button", { name: "All advice" }));
  const first = explorer.view("advice").getByRole("article").first();
  expect(await first.getAttribute("data-selected")).toBe("true");
  expect(await first.innerText()).toMatch(/sqrt may have to set errno.*measured.*-fno-math-errno/s);

  const roofline = explorer.view("roofline");
  await roofline.locator('.roofline-point[data-selected="true"]', { hasText: `heat.c:${COOL}` }).waitFor();
  expect(await roofline.locator(".roofline-roofs").textContent()).toMatch(/memory [\d.]+ GB\/s.*Vector peak/);
});

test("Try shows the command, then the compiler's error or the comparison", async () => {
  const explorer = await open("(50_source,50_loop-report)");
  await explorer.clickLine(COOL);
  await explorer.view("loop-report").getByRole("button", { name: "Try…" }).click();
  const dialog = explorer.page.getByRole("dialog", { name: "Try a change" });
  const flags = dialog.getByLabel("Flags to add");
  const compile = dialog.getByRole("button", { name: "Compile and compare" });
  const slowly = { timeout: 100_000 };
  await dialog.locator(".trial-command", { hasText: /-fno-math-errno .*heat\.c/ }).waitFor();

  await flags.fill("-o elsewhere");
  await dialog.getByRole("alert").getByText("can't be tried").waitFor();
  expect(await compile.isDisabled()).toBe(true);

  await flags.fill("-fno-such-flag");
  await compile.click();
  await dialog
    .getByRole("alert")
    .getByText(/error.*-fno-such-flag/)
    .waitFor(slowly);

  await flags.fill("-fno-math-errno");
  await compile.click();
  await explorer.page.getByText(/Trial 2, verified: Now \d lanes/).waitFor(slowly);
  await explorer.settle();
  expect(await explorer.view("changes").innerText()).toMatch(/cool.*vectorization gained/s);
});
