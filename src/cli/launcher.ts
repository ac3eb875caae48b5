import { once } from "node:events";
import { createServer } from "node:http";
import { type Command, InvalidArgumentError } from "commander";
import sirv from "sirv";
import { BUILT_APP } from "./built-app";

/** Browsers keep storage per port, so a port that moved would look like lost studies. */
export const FIXED_PORT = 4780;

export function addLauncher(program: Command): void {
  program
    .description("With no command, serves the app on this computer and prints its address.")
    .option(
      "--port <number>",
      "serve on another port, which has its own separate studies",
      parsePort,
      FIXED_PORT,
    )
    .allowExcessArguments()
    .action(async ({ port }: { port: number }) => {
      const [command] = program.args;
      if (command) throw new Error(`There is no command "${command}". See cuebook --help.`);
      await serve(port);
      console.log(`Cuebook is running at http://localhost:${port}/ (Ctrl+C stops it)`);
    });
}

async function serve(port: number): Promise<void> {
  const files = sirv(BUILT_APP, {
    etag: true,
    setHeaders: (response) => response.setHeader("Cache-Control", "no-cache"),
  });
  try {
    await once(createServer(files).listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    throw new Error(
      `Port ${port} is in use. If Cuebook is already running, open http://localhost:${port}/. ` +
        "Otherwise stop the other program: your studies are stored under this port.",
      { cause: error },
    );
  }
}

function parsePort(text: string): number {
  const port = Number(text);
  if (Number.isInteger(port) && port >= 1 && port <= 65_535) return port;
  throw new InvalidArgumentError("A port is a whole number from 1 to 65535.");
}
