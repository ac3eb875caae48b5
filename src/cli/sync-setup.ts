import type { Command } from "commander";
import { databaseUrl } from "../sync/address";
import { Couch } from "../sync/couch";
import { purgeWithdrawn } from "../sync/server-purge";
import { type Setup, setUpServer } from "../sync/server-setup";
import { FIXED_PORT } from "./launcher";
import { textTable } from "./text-table";

type SetupOptions = Partial<Record<"origin" | "lead" | "member" | "remove" | "newPassword", string[]>>;

const ADDRESS = "the study's database, as https://HOST/NAME";
const ADMIN = "The admin's login is read from COUCHDB_USER and COUCHDB_PASSWORD.";

export function addSyncCommands(program: Command): void {
  program
    .command("sync-setup")
    .summary("prepare a study's database on a CouchDB server")
    .description(`Prepares a study's database, or changes who may use it. ${ADMIN}`)
    .argument("<url>", ADDRESS)
    .option("--lead <logins>", "members who may also withdraw participants", list)
    .option("--member <logins>", "members; a login that does not exist is created", list)
    .option("--remove <logins>", "members who lose access", list)
    .option("--new-password <logins>", "members who get a new password", list)
    .option("--origin <urls>", `where people open the app (default: http://localhost:${FIXED_PORT})`, list)
    .option("--json", "print JSON")
    .action(async (url: string, options: SetupOptions & { json?: boolean }) => {
      const setup = await setUpServer(asAdmin(url), {
        origins: options.origin ?? [`http://localhost:${FIXED_PORT}`],
        leads: options.lead ?? [],
        members: options.member ?? [],
        removed: options.remove ?? [],
        renewed: options.newPassword ?? [],
      });
      console.log(options.json ? JSON.stringify(setup) : describe(setup));
    });

  program
    .command("sync-purge")
    .summary("erase withdrawn participants from a CouchDB server")
    .description(`Erases every participant whom a lead has withdrawn from a study's database. ${ADMIN}`)
    .argument("<url>", ADDRESS)
    .option("--dry-run", "only list what would be erased")
    .option("--json", "print JSON")
    .action(async (url: string, { dryRun = false, json }: { dryRun?: boolean; json?: boolean }) => {
      const purged = await purgeWithdrawn(asAdmin(url), { isDryRun: dryRun });
      const rows = purged.map(({ participant, revisions }) => [participant, String(revisions)]);
      if (json) console.log(JSON.stringify(purged));
      else if (rows.length === 0) console.log("No withdrawal has reached this server. Nothing was erased.");
      else
        console.log(
          textTable([["Participant", dryRun ? "Revisions to erase" : "Revisions erased"], ...rows]),
        );
    });
}

function asAdmin(typed: string): Couch {
  const url = databaseUrl(typed);
  const { COUCHDB_USER: name, COUCHDB_PASSWORD: password } = process.env;
  if (!name || !password)
    throw new Error("Set COUCHDB_USER and COUCHDB_PASSWORD to the server admin's login.");
  return new Couch({ url, name, password });
}

/** An option may be repeated, or hold several values with commas between. */
function list(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").flatMap((value) => value.trim() || [])];
}

function describe({ database, origins, members }: Setup): string {
  const rows = members.map(({ name, role, password }) => [name, role, password ?? "unchanged"]);
  return [
    `${database} is ready, for the app at ${origins.join(", ")}.`,
    rows.length > 0 && textTable([["Login", "Role", "Password"], ...rows]),
    members.some(({ password }) => password) && "Give each person their own password. It is not shown again.",
    !members.some(({ role }) => role === "lead") && "It has no lead yet. Run this again with --lead LOGIN.",
  ]
    .filter(Boolean)
    .join("\n\n");
}
