import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { checkout } from "./server";

/** Writes the trace of bench/halo-trace.c into an empty folder, and gives its anchor file. */
export function haloTrace(folder: string, ranks: number, steps: number): string {
  const writer = join(folder, "halo-trace");
  execFileSync("gcc", ["-O2", `${checkout}bench/halo-trace.c`, "-lopen-trace-format2", "-o", writer]);
  execFileSync(writer, [join(folder, "trace"), String(ranks), String(steps)]);
  return join(folder, "trace", "halo.otf2");
}
