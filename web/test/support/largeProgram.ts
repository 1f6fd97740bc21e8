import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

const FILES = 1000;

/** Builds a library of so many functions in a thousand files. It is assembly, as a compiler would take a minute. */
export function largeProgram(folder: string, functions: number): string {
  const lines = Array.from({ length: FILES }, (_, i) => `.file ${i + 1} "/src/part${i % 7}/set${i % 5}/file${i}.c"`);
  for (let i = 0; i < functions; i++) {
    const [file, line] = [1 + (i % FILES), 1 + 100 * Math.floor(i / FILES)];
    const branches = "jz 1f\nnop\n1:\n".repeat(i % 97 === 0 ? i % 23 : i % 3);
    const call = i % 11 === 0 ? `call f${(7 * i + 1) % functions}\n` : "";
    lines.push(
      `.type f${i}, @function\nf${i}:\n.loc ${file} ${line}\nnop\n${branches}${call}ret\n.size f${i}, .-f${i}`,
    );
  }
  writeFileSync(join(folder, "large.s"), `${lines.join("\n")}\n`);
  execFileSync("gcc", ["-shared", "-nostdlib", "large.s", "-o", "large.so"], { cwd: folder });
  return join(folder, "large.so");
}
