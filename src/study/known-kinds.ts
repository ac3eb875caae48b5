import { RecordKind } from "./record-kind";

const modules = import.meta.glob<Record<string, unknown>>(["./records/*.ts", "!**/*.test.ts"], {
  eager: true,
});

export const KNOWN_KINDS: ReadonlyMap<string, RecordKind<unknown>> = new Map(
  Object.values(modules)
    .flatMap((module) => Object.values(module))
    .filter((value) => value instanceof RecordKind)
    .map((kind) => [kind.name, kind]),
);
