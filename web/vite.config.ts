import react from "@vitejs/plugin-react";
import type { BuildEnvironmentOptions } from "vite";
import { defineConfig } from "vitest/config";

// A build that a test starts would inherit "test" and get React's slow development version.
if (process.argv.includes("build")) process.env.NODE_ENV = "production";

/** One script and one style sheet, which `optweave report` puts into its file. */
const report: BuildEnvironmentOptions = {
  outDir: "dist/report",
  cssCodeSplit: false,
  copyPublicDir: false,
  rolldownOptions: {
    input: "src/share/main.tsx",
    output: { format: "iife", entryFileNames: "report.js", assetFileNames: "report[extname]" },
  },
};

export default defineConfig(({ mode }) => ({
  plugins: [react()],
  build: { chunkSizeWarningLimit: 2000, reportCompressedSize: false, ...(mode === "report" && report) },
  test: {
    projects: [
      { test: { name: "unit", include: ["src/**/*.test.ts"] } },
      { test: { name: "bench", include: ["bench/*.ts"], testTimeout: 1_800_000, hookTimeout: 600_000 } },
      {
        test: {
          name: "browser",
          include: ["test/**/*.test.ts"],
          maxWorkers: 2,
          sequence: { groupOrder: 1 },
          testTimeout: 300_000,
          hookTimeout: 600_000, // The launcher may have to build first.
          expect: { poll: { timeout: 60_000 } },
        },
      },
    ],
  },
}));
