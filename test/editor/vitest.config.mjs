import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/editor/*.test.ts"],
    globalSetup: "test/editor/support/install-first.mjs",
    // Each file opens a whole editor.
    fileParallelism: false,
    // Tests wait for conditions, so these are reached only by a failure.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: Number(process.env.RULELENS_PATIENCE_MS ?? 90_000), interval: 100 } },
  },
});
