import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import which from "which";

export const ADMIN = { name: "admin", password: "for-tests-only" };

export const NO_COUCHDB = "CouchDB is not installed. Put couchdb on PATH, or name it in CUEBOOK_COUCHDB.";

export function findCouchDb(): string | null {
  const chosen = process.env.CUEBOOK_COUCHDB;
  return chosen ? which.sync(chosen) : which.sync("couchdb", { nothrow: true });
}

/** A real CouchDB on loopback with a folder of its own, for tests and benchmarks. */
export class CouchServer {
  readonly origin: string;
  readonly #program: string;
  readonly #folder = mkdtempSync(join(tmpdir(), "cuebook-couchdb-"));
  #process: ChildProcess | null = null;

  static async create(): Promise<CouchServer> {
    const program = findCouchDb();
    if (!program) throw new Error(NO_COUCHDB);
    const probe = createServer().listen(0, "127.0.0.1");
    await once(probe, "listening");
    const { port } = probe.address() as AddressInfo;
    await once(probe.close(), "close");
    const server = new CouchServer(realpathSync(program), port);
    await server.start();
    return server;
  }

  private constructor(program: string, port: number) {
    this.#program = program;
    this.origin = `http://127.0.0.1:${port}`;
    const settings = `[couchdb]
single_node = true
database_dir = ${this.#path("data")}
view_index_dir = ${this.#path("data")}
[smoosh]
state_dir = ${this.#path("data")}
[chttpd]
bind_address = 127.0.0.1
port = ${port}
[admins]
${ADMIN.name} = ${ADMIN.password}
`;
    writeFileSync(this.#path("local.ini"), settings);
    // With no node name it opens no cluster port and leaves no name server behind. Idle threads do not spin.
    writeFileSync(this.#path("vm.args"), "+Bd -noinput\n+sbwt none +sbwtdcpu none +sbwtdio none\n");
  }

  async start(): Promise<void> {
    const defaults = join(dirname(this.#program), "../etc/default.ini");
    const env = {
      ...process.env,
      COUCHDB_ARGS_FILE: this.#path("vm.args"),
      COUCHDB_INI_FILES: `${defaults} ${this.#path("local.ini")}`,
    };
    const started = spawn(this.#program, { env, stdio: "ignore" });
    this.#process = started;
    process.once("exit", () => started.kill("SIGKILL"));
    const isReady = (): Promise<boolean> =>
      this.fetch("_users/_design/_auth").then(
        ({ ok }) => ok,
        () => false,
      );
    while (!(await isReady())) {
      if (started.exitCode !== null) throw new Error(`CouchDB stopped with code ${started.exitCode}.`);
      await sleep(100);
    }
  }

  /** As in a power cut. */
  async kill(): Promise<void> {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
    this.#process = null;
  }

  /** Copies the running server's files, which is how CouchDB is backed up. */
  backUp(): void {
    cpSync(this.#path("data"), this.#path("backup"), { recursive: true });
  }

  async restore(): Promise<void> {
    await this.kill();
    rmSync(this.#path("data"), { recursive: true });
    cpSync(this.#path("backup"), this.#path("data"), { recursive: true });
    await this.start();
  }

  async remove(): Promise<void> {
    await this.kill();
    rmSync(this.#folder, { recursive: true });
  }

  fetch(
    path: string,
    { method = "GET", body = undefined as unknown, login = ADMIN } = {},
  ): Promise<Response> {
    const authorization = `Basic ${btoa(`${login.name}:${login.password}`)}`;
    return fetch(`${this.origin}/${path}`, {
      method,
      body: JSON.stringify(body),
      headers: { authorization, "content-type": "application/json" },
    });
  }

  #path(name: string): string {
    return join(this.#folder, name);
  }
}
