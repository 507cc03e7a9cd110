import { defineConfig } from "vitest/config";
import { PATIENCE_MS } from "./support/patience.mjs";

export default defineConfig({
  test: {
    include: ["test/editor/*.test.ts"],
    globalSetup: "test/editor/support/install-first.mjs",
    // Each file opens a whole editor.
    fileParallelism: false,
    // The seed is printed, and `--sequence.seed` repeats an order.
    sequence: { shuffle: true },
    testTimeout: 4 * PATIENCE_MS,
    hookTimeout: 4 * PATIENCE_MS,
    expect: { poll: { timeout: PATIENCE_MS, interval: 100 } },
  },
});
