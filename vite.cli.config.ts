import { defineConfig } from "vite";
import { assemblyScript } from "./scripts/assembly-script.ts";

// The command line is bundled whole, so that the package has no dependencies to install.
export default defineConfig({
  plugins: [assemblyScript()],
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: true,
    rolldownOptions: { input: ["src/cli/cuebook.ts", "src/cli/detectors-thread.ts"] },
    // Every chunk finds the app and the thread's script from the same folder.
    assetsDir: "",
    outDir: "dist/cli",
    target: "node20",
  },
  logLevel: "warn",
});
