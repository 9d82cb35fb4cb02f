import { defineConfig } from "vitest/config";
// For the variables that it sets.
import "../../vitest.config.ts";

// The files end in `.browser.ts`, so that `npm test` passes over them and needs no browser.
export default defineConfig({
  test: {
    hookTimeout: 120_000,
    include: ["test/browser/*.browser.ts"],
    maxWorkers: 1,
    testTimeout: 240_000,
    expect: { poll: { timeout: 20_000 } },
  },
});
