/** An AssemblyScript file, compiled by scripts/assembly-script.ts. */
declare module "*?wasm" {
  export const bytes: Uint8Array<ArrayBuffer>;
}
