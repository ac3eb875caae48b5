import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";
import { assemblyScript } from "./scripts/assembly-script.ts";
import { offlineApp } from "./scripts/offline-app.ts";
import { runtimeFiles } from "./scripts/runtime-files.ts";

export default defineConfig({
  // Relative URLs, so that one build works under any sub-path.
  base: "./",
  plugins: [react(), assemblyScript(), runtimeFiles(), offlineApp(), contentSecurityPolicy()],
  worker: { format: "es", plugins: () => [assemblyScript()] },
  // These browsers have light-dark() and CSS nesting, so the themes need no rewriting.
  build: {
    target: ["chrome123", "safari17.5", "firefox128"],
    outDir: "dist/app",
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
  },
  logLevel: "warn",
});

/** Has the browser itself refuse any other host. Left out in development, where Vite injects inline scripts. */
function contentSecurityPolicy(): Plugin {
  const content = [
    "default-src 'self' blob: data:",
    "script-src 'self' 'wasm-unsafe-eval'",
    "worker-src 'self' blob:",
    "style-src 'self' 'unsafe-inline'",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  return {
    name: "content-security-policy",
    apply: "build",
    transformIndexHtml: () => [{ tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content } }],
  };
}
