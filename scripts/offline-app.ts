import type { Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";

/** The manifest and the service worker. Every URL in them is relative, so the site works under any sub-path. */
export function offlineApp(): Plugin[] {
  return VitePWA({
    // A new version waits to be asked in. src/device/app-updates.ts registers the worker and does the asking.
    registerType: "prompt",
    injectRegister: false,
    includeManifestIcons: false,
    manifest: {
      name: "Cuebook",
      short_name: "Cuebook",
      description: "Code behaviour in classrooms and on video.",
      start_url: "./",
      scope: "./",
      display: "standalone",
      theme_color: "#0f6b68",
      background_color: "#f6f7f6",
      icons: [
        { src: "icon.svg", sizes: "any", type: "image/svg+xml" },
        { src: "icon-192.png", sizes: "192x192", type: "image/png" },
        { src: "icon-512.png", sizes: "512x512", type: "image/png" },
        { src: "icon-512.png", sizes: "512x512", type: "image/png", purpose: "maskable" },
      ],
    },
    workbox: {
      globPatterns: ["*.{html,svg,png}", "assets/**"],
      globIgnores: ["assets/glove-*"],
      maximumFileSizeToCacheInBytes: 20_000_000,
      // Routes are after the #, so any other path is some other page of the host.
      navigateFallback: null,
      ignoreURLParametersMatching: [/./],
      // The page that installs it works offline too, with no reload.
      clientsClaim: true,
      inlineWorkboxRuntime: true,
      // Landmark models, wasm and word vectors, which a classroom tablet never needs. Their paths carry their versions.
      runtimeCaching: [
        {
          urlPattern: /\/runtimes\/|\/assets\/glove-/,
          handler: "CacheFirst",
          options: { cacheName: "cuebook-runtimes" },
        },
      ],
    },
  });
}
