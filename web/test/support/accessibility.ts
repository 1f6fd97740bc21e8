import axe from "axe-core";
import type { Explorer } from "./browser";

/** These are transparent, but axe-core would not judge the contrast of any text under them. */
const CLEAR_LAYERS =
  ".dv-view::before, .dv-sash-container, .dv-floating-overlay-host, .dv-drop-target-container, .hot-marks, .jump-arrows, .instruction::before";

/** Shows each of the presets in turn, and gives what axe-core finds wrong with them in either theme. */
export async function violationsIn(explorer: Explorer, ...presets: string[]): Promise<string[]> {
  const { page } = explorer;
  await page.evaluate(axe.source);
  await page.evaluate(hide, CLEAR_LAYERS);
  const found: string[] = [];
  for (const preset of presets) {
    await explorer.preset(preset);
    for (const theme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme: theme });
      await page.waitForSelector(`html[data-theme="${theme}"]`, { state: "attached" });
      const violations = await page.evaluate(examine, theme === "dark");
      found.push(...violations.map((violation) => `${preset}, ${theme}: ${violation}`));
    }
  }
  return found;
}

/** Runs in the page. */
function hide(selector: string) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`${selector} { display: none !important }`);
  document.adoptedStyleSheets.push(sheet);
}

/** Runs in the page. A theme changes nothing but colours. */
async function examine(coloursOnly: boolean): Promise<string[]> {
  const runOnly = coloursOnly ? ["color-contrast", "link-in-text-block"] : undefined;
  const inPage = (window as unknown as { axe: typeof axe }).axe;
  const { violations } = await inPage.run({ resultTypes: ["violations"], runOnly });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}: ${node.failureSummary}`));
}
