import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { session } from "./support/session";

const files = {
  "shape.h": `struct Shape { virtual int area() = 0; };
struct Square : Shape { int area() override { return 4; } };
struct Limit { int most; };
`,
  "main.cpp": `#include "shape.h"
int bound();
int measure(Shape *shape) {
  return shape ? shape->area() : bound();
}
int main() { return measure(nullptr); }
`,
  "bound.cpp": `struct Limit { long most; };
int bound() { return Limit().most; }
`,
};

const folder = mkdtempSync(join(tmpdir(), "optweave-web-"));
afterAll(() => rmSync(folder, { recursive: true }));

const { open } = session(() => {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return ["open", folder];
});

test("a source folder's metrics, calls, includes, classes and findings share the selection", async () => {
  const explorer = await open(
    "(34_(50_metrics,50_findings),33_(50_source,50_classes),33_(50_program-calls,50_includes))",
  );
  const nodes = (view: string) => explorer.view(view).locator(".call-node");

  await explorer.click(explorer.rows("metrics").first());
  expect(await explorer.selectedLines()).toEqual([3, 4, 5]);
  expect(await nodes("program-calls").allInnerTexts()).toEqual([
    "measure",
    "main",
    "bound",
    "Square::area\nvirtual",
    "Shape::area\nvirtual",
  ]);
  expect(await nodes("includes").allInnerTexts()).toEqual(["main.cpp", "shape.h"]);

  await explorer.click(nodes("program-calls").getByText("Square::area"));
  expect(await explorer.rows("metrics", "whole").innerText()).toContain("Square::area");
  expect(await explorer.rows("classes", "whole").first().innerText()).toContain("Square");

  await explorer.click(explorer.rows("findings").getByText("ODR violation"));
  expect(await explorer.breadcrumb()).toContain("bound.cpp:1");
  await explorer.click(explorer.rows("findings").getByRole("button"));
  expect(await explorer.breadcrumb()).toContain("shape.h:3");

  await explorer.click(explorer.view("metrics").getByRole("button", { name: "Name" }));
  await explorer.find("bound");
  expect(await explorer.rows("metrics", "whole").getAttribute("data-index")).toBe("1");
});
