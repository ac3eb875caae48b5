#!/usr/bin/env node
import { Command } from "commander";
import { version } from "../../package.json";
import { addLauncher } from "./launcher";

type AddCommand = (program: Command) => void;

const syncCommands = async (): Promise<AddCommand> => (await import("./sync-setup")).addSyncCommands;
const COMMANDS = new Map<string | undefined, () => Promise<AddCommand>>([
  ["agreement", async () => (await import("./agreement")).addAgreement],
  ["transitions", async () => (await import("./transitions")).addTransitions],
  ["convert", async () => (await import("./convert")).addConvert],
  ["detectors", async () => (await import("./detectors")).addDetectors],
  ["site", async () => (await import("./site")).addSite],
  ["sync-setup", syncCommands],
  ["sync-purge", syncCommands],
]);

const program = new Command("cuebook")
  .version(version)
  .enablePositionalOptions()
  .showSuggestionAfterError(false)
  .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, "cuebook:")) });

// Loading every command takes longer than running one on a file of the usual size.
const named = COMMANDS.get(process.argv[2]);
for (const load of named ? [named] : new Set(COMMANDS.values())) (await load())(program);
// Last, or the commands would take over its leave to pass over extra arguments, such as a second file.
addLauncher(program);

try {
  await program.parseAsync();
} catch (error) {
  const message = error instanceof Error ? error.message : String(error);
  console.error(`cuebook: ${message.replaceAll(/\s*\n\s*/g, " ")}`);
  process.exitCode = 1;
}
