import { describe, expect, test } from "vitest";
import { violationsIn } from "./support/accessibility";
import { exampleLine, session } from "./support/session";

describe("demo regression", () => {
  const { open } = session(() => ["demo", "regression"]);

  test("the slowdown is traced to its lost optimization", async () => {
    const explorer = await open();
    const top = explorer.rows("changes").first();
    expect(await top.innerText()).toMatch(/mix.*vectorization lost.*inlining lost.*\+[\d.]+ m?s/s);
    await explorer.click(top);

    const facts = await explorer.view("side-by-side").innerText();
    expect(facts).toContain("no longer inlines soft_clip");
    expect(facts).toMatch(/body not available|definition is unavailable/);
    const side = (view: string, which: string) =>
      explorer.view(view).locator(`.aligned-cell[data-side="${which}"]`).allInnerTexts();
    expect((await side("aligned-assembly", "old")).join()).toContain("mulps");
    expect((await side("aligned-assembly", "new")).join()).toMatch(/call\s+soft_clip/);
    const line = (version: string) => exampleLine(`regression/${version}/mixer.c`, "void mix", "for (");
    const loop = await explorer.rows("aligned-source").filter({ hasText: "for (" }).first().innerText();
    expect(loop.match(/^\d+$/gm)?.map(Number)).toEqual([line("before"), line("after")]);

    await explorer.view("diff-flame").getByRole("searchbox").fill("soft_clip");
    await explorer.view("diff-flame").getByRole("application").focus();
    await explorer.press("n");
    expect(await explorer.page.locator(".flame-tooltip").innerText()).toMatch(/soft_clip.*→/s);
  });

  test("a click on one side keeps both, and the link keeps which subjects are compared", async () => {
    const explorer = await open();
    const before = await explorer.rows("aligned-assembly").allInnerTexts();
    await explorer.click(explorer.view("aligned-assembly").locator('[data-side="old"]', { hasText: "mulps" }).first());
    expect(await explorer.view("aligned-assembly").locator('[data-marked="true"]').innerText()).toContain("mulps");
    expect(await explorer.rows("aligned-assembly").allInnerTexts()).toEqual(before);

    await explorer.click(explorer.view("changes").getByRole("button", { name: "Swap old and new" }));
    await explorer.page.reload();
    await explorer.settle();
    expect(await explorer.rows("changes").first().innerText()).toContain("vectorization gained");
  });

  test("axe-core finds nothing wrong with the Compare preset", async () => {
    expect(await violationsIn(await open(), "Compare")).toEqual([]);
  });
});

describe("demo ltimes", () => {
  const { open } = session(() => ["demo", "ltimes"]);

  test("two variants of a kernel are compared by pinning one", async () => {
    const explorer = await open();
    await explorer.find("ltimes_plain");
    await explorer.press("c");
    expect(await explorer.view("aligned-assembly").innerText()).toContain("The same");
    await explorer.find("ltimes_library");
    expect(await explorer.view("side-by-side").innerText()).toMatch(/ltimes_plain.*ltimes_library.*128-bit.*128-bit/s);
    expect((await explorer.rows("aligned-assembly").allInnerTexts()).join("|")).toMatch(/mulpd[^|]*mulpd/);
  });
});
