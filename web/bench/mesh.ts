import { expect, test } from "vitest";
import { Explorer, launchBrowser } from "../test/support/browser";
import { frameTimes } from "../test/support/frames";
import { serve } from "../test/support/server";

test("turning the globe", async ({ onTestFinished }) => {
  const server = await serve("open", process.env.MESH ?? "");
  onTestFinished(server.stop);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const explorer = await Explorer.open(browser, server.url, "(100_mesh)");
  const member = explorer.view("mesh").getByLabel("Member");
  if ((await member.count()) > 0) await member.selectOption({ index: 1 });
  await explorer.settle();

  const times = await frameTimes(explorer.view("mesh").locator("canvas"));
  process.stdout.write(`ms for each frame of a turn, without a GPU: ${times}\n`);
  expect(explorer.faults).toEqual([]);
});
