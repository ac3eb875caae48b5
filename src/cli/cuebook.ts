#!/usr/bin/env node
import { Command } from "commander";
import { version } from "../../package.json";
import { addAgreement } from "./agreement";
import { addConvert } from "./convert";
import { addDetectors } from "./detectors";
import { addLauncher } from "./launcher";
import { addSite } from "./site";
import { addSyncCommands } from "./sync-setup";
import { addTransitions } from "./transitions";

const program = new Command("cuebook")
  .version(version)
  .enablePositionalOptions()
  .showSuggestionAfterError(false)
  .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, "cuebook:")) });

addLauncher(program);
addAgreement(program);
addTransitions(program);
addConvert(program);
addDetectors(program);
addSite(program);
addSyncCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  const message = error instanceof Error ? error.message : String(error);
  console.error(`cuebook: ${message.replaceAll(/\s*\n\s*/g, " ")}`);
  process.exitCode = 1;
}
