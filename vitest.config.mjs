import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/editor/**"],
    globalSetup: "test/support/build-first.mjs",
    // No test mocks a module, so one module graph can serve them all.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
