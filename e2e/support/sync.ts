import { spawnSync } from "node:child_process";
import type { Page } from "@playwright/test";
import { ADMIN, CouchServer, findCouchDb, NO_COUCHDB } from "../../scripts/couchdb";
import { randomId } from "../../src/study/ids";
import type { Revision } from "../../src/study/revision";
import type { Setup } from "../../src/sync/server-setup";
import { openTab, pickCoder } from "./study";
import { test as base, expect } from "./test";

export interface Login {
  name: string;
  password: string;
}

/** A database made by `cuebook sync-setup`, with one lead and one member whose logins are new. */
export class Lab {
  readonly server: CouchServer;
  readonly name = `study-${randomId()}`;
  readonly url: string;
  readonly lead: Login;
  readonly member: Login;

  constructor(server: CouchServer, appUrl: string) {
    this.server = server;
    this.url = `${server.origin}/${this.name}`;
    const logins = ["--lead", `aa-${this.name}`, "--member", `bb-${this.name}`];
    const { members } = this.json("sync-setup", "--origin", appUrl, ...logins) as Setup;
    [this.lead, this.member] = members as unknown as [Login, Login];
  }

  run(command: string, options: string[] = [], { url = this.url, login = ADMIN } = {}) {
    const env = { ...process.env, COUCHDB_USER: login.name, COUCHDB_PASSWORD: login.password };
    return spawnSync(process.execPath, ["dist/cli/cuebook.js", command, url, ...options], {
      env,
      encoding: "utf8",
    });
  }

  json(command: string, ...options: string[]): unknown {
    const { status, stdout, stderr } = this.run(command, [...options, "--json"]);
    if (status !== 0) throw new Error(stderr);
    return JSON.parse(stdout);
  }

  fetch(path: string, options?: Parameters<CouchServer["fetch"]>[1]) {
    return this.server.fetch(`${this.name}/${path}`, options);
  }

  /** Sends revisions as a device does, and returns CouchDB's answer for each. */
  async send(login: Login, revisions: readonly Pick<Revision, "id" | "line">[]) {
    const body = { docs: revisions.map(({ id, line }) => ({ _id: id, line })) };
    const answer = await this.fetch("_bulk_docs", { method: "POST", body, login });
    return (await answer.json()) as { ok?: true; reason?: string }[];
  }

  /** The ids of the revisions on the server, in order. */
  async ids() {
    const { rows } = (await (await this.fetch("_all_docs")).json()) as { rows: { id: string }[] };
    return rows.map(({ id }) => id).filter((id) => /^[0-9a-f]{32}$/.test(id));
  }

  async text() {
    return (await this.fetch("_all_docs?include_docs=true")).text();
  }
}

export const test = base.extend<{ lab: Lab }, { couch: CouchServer | null }>({
  couch: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, provide) => {
      const server = findCouchDb() ? await CouchServer.create() : null;
      if (!server) console.warn(`Skipped the tests of sync. ${NO_COUCHDB}`);
      await provide(server);
      await server?.remove();
    },
    { scope: "worker", timeout: 120_000 },
  ],
  lab: async ({ couch, ownServers, baseURL }, provide) => {
    base.skip(!couch, NO_COUCHDB);
    ownServers.add(couch!.origin);
    await provide(new Lab(couch!, baseURL!));
  },
});

export async function logIn(page: Page, { name, password }: Login, action: string) {
  await page.getByLabel("Login", { exact: true }).fill(name);
  await page.getByLabel("Password", { exact: true }).fill(password);
  await page.getByRole("button", { name: action, exact: true }).click();
}

export async function connect(page: Page, url: string, login: Login) {
  await openTab(page, "Data", "Sync");
  await page.getByLabel("Database address").fill(url);
  await logIn(page, login, "Connect");
}

export async function joinStudy(page: Page, lab: Lab, login: Login, coder: string) {
  await page.goto("./");
  await page.getByRole("link", { name: "Join a synced study" }).click();
  await page.getByLabel("Database address").fill(lab.url);
  await logIn(page, login, "Join");
  await pickCoder(page, coder);
  await expectSync(page, "Synced");
}

export async function expectSync(page: Page, text: string | RegExp) {
  await expect(page.getByRole("status", { name: "Sync", exact: true })).toHaveText(text, { timeout: 40_000 });
}

/** The ids of the revisions on a device, in order, read through a connection of the test's own. */
export function storedIds(page: Page): Promise<string[]> {
  return page.evaluate(
    () =>
      new Promise<string[]>((resolve) => {
        const opening = indexedDB.open("cuebook");
        opening.onsuccess = () => {
          const reading = opening.result.transaction("revisions").objectStore("revisions").getAllKeys();
          reading.onsuccess = () => {
            resolve((reading.result as string[][]).map((key) => key[2]!).sort());
            opening.result.close();
          };
        };
      }),
  );
}

/** Waits until the server and every device hold the same revisions, and returns how many. */
export async function expectInStep(lab: Lab, ...devices: Page[]) {
  await expect(async () => {
    const ids = await lab.ids();
    for (const device of devices) expect(await storedIds(device)).toEqual(ids);
  }).toPass({ timeout: 60_000, intervals: [250] });
  for (const device of devices) await expectSync(device, "Synced");
  return (await lab.ids()).length;
}

/** The login that "Stay logged in" has stored, after putting `replacement` in its place if there is one. */
export function keptLogin(page: Page, replacement?: object): Promise<unknown> {
  return page.evaluate(
    (body) =>
      new Promise((resolve) => {
        const opening = indexedDB.open("cuebook");
        opening.onsuccess = () => {
          const transaction = opening.result.transaction("local", "readwrite");
          const reading = transaction.objectStore("local").getAll();
          reading.onsuccess = () => {
            const row = reading.result.find(({ entity }) => entity === "sync-login/");
            if (body) transaction.objectStore("local").put({ ...row, body });
            transaction.oncomplete = () => resolve(body ?? row.body);
            opening.result.close();
          };
        };
      }),
    replacement,
  );
}
