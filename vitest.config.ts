import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["src/**/*.test.ts"], setupFiles: "scripts/unit-test-setup.ts", testTimeout: 60_000 },
});
