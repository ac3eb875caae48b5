import { fileURLToPath } from "node:url";

/** The built app, which lies beside the built command line: dist/app and dist/cli. */
export const BUILT_APP: string = fileURLToPath(new URL(/* @vite-ignore */ "../app", import.meta.url));
