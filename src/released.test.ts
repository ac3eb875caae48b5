import { openAsBlob, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { Dexie } from "dexie";
import { expect, test } from "vitest";
import { readBundle } from "./formats/bundle";
import { decrypt } from "./formats/encryption";
import { database } from "./store/database";
import { merge } from "./store/merge";
import { readLines, readRecord, readStudies } from "./store/reads";
import { incomingRevision } from "./study/incoming";
import { KNOWN_KINDS } from "./study/known-kinds";

// The fixtures are simulated studies, as the first release stored them. Never regenerate or edit them.

const fixture = (name: string) => new URL(`./fixtures/${name}`, import.meta.url);
const frozen = JSON.parse(gunzipSync(readFileSync(fixture("database-1.json.gz"))).toString());

/** Every value that was stored can be read, and is one that today's schema accepts as it is. */
async function expectValues(rows: { study: string; entity: string; body: unknown }[]) {
  expect(rows.length).toBeGreaterThan(5);
  for (const { study, entity, body } of rows.filter((row) => row.body !== null)) {
    const [name, ...key] = entity.split("/").slice(0, -1).map(decodeURIComponent);
    const kind = KNOWN_KINDS.get(name!)!;
    const stored = await readRecord(study, kind, ...key);
    expect(stored?.body, entity).toEqual(body);
    expect(kind.put(stored!.body), entity).toMatchObject({ entity, body });
  }
}

test("a database of the first release opens whole", async () => {
  const old = new Dexie(database.name);
  old.version(frozen.version).stores(frozen.stores);
  for (const [table, rows] of Object.entries<unknown[]>(frozen.tables)) await old.table(table).bulkAdd(rows);
  old.close();

  await expectValues([...frozen.tables.current, ...frozen.tables.private, ...frozen.tables.local]);
  const lines = await Promise.all((await readStudies()).map(({ id }) => readLines(id)));
  expect(new Set(lines.flat())).toEqual(
    new Set(frozen.tables.revisions.map(({ line }: { line: string }) => line)),
  );
});

test.each(["bundle-1.cuebook", "full-backup-1.cuebook"])(
  "%s of the first release imports whole",
  async (name) => {
    await Promise.all(database.tables.map((table) => table.clear()));
    const file = await openAsBlob(fixture(name));
    const isFull = name.startsWith("full");
    const { study, lines, records, videos } = await readBundle(
      isFull ? await decrypt(file, "four unrelated words here") : file,
    );
    await merge(
      study,
      lines.map((line) => incomingRevision(study, line)),
    );

    await expectValues(frozen.tables.current.filter((row: { study: string }) => row.study === study));
    expect([records.length, videos.size]).toEqual(isFull ? [2, 2] : [0, 0]);
    for (const { kind, body } of records) expect(KNOWN_KINDS.get(kind)!.put(body).body).toEqual(body);
  },
);
