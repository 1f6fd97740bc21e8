import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const checkout = fileURLToPath(new URL("../../../", import.meta.url));

// The demos that tests build stay out of the user's kept builds.
const ownFolders = { XDG_DATA_HOME: `${checkout}.build/test-data`, XDG_CACHE_HOME: `${checkout}.build/test-cache` };

const tool = process.env.TOOL ?? `${checkout}optweave`;

/** Runs a command of Optweave to its end, in a folder. */
export function runTool(cwd: string, ...args: string[]) {
  execFileSync(tool, args, { cwd, env: { ...ownFolders, ...process.env }, stdio: "pipe" });
}

export type Server = { url: string; stop(): Promise<void> };

/** Runs `./optweave ARGS --no-browser`, or the launcher that TOOL names, until it is stopped. */
export async function serve(...args: string[]): Promise<Server> {
  const env = { ...ownFolders, ...process.env };
  const child = spawn(tool, [...args, "--no-browser"], {
    env,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const exited = once(child, "exit");
  let complaints = "";
  child.stderr.on("data", (text) => {
    complaints += text;
  });
  const stop = async () => {
    child.kill();
    await exited;
  };
  for await (const line of createInterface(child.stdout)) {
    if (line.startsWith("http://")) return { url: line, stop };
  }
  await exited;
  throw new Error(`optweave ${args.join(" ")} printed no URL:\n${complaints}`);
}
