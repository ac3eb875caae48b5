import { defineConfig } from "vitest/config";
import { assemblyScript } from "./scripts/assembly-script.ts";

export default defineConfig({
  plugins: [assemblyScript()],
  test: { include: ["src/**/*.test.ts"], setupFiles: "scripts/unit-test-setup.ts", testTimeout: 60_000 },
});
