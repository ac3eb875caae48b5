import { ADMIN } from "../scripts/couchdb";
import type { Change } from "../src/study/record-kind";
import { newParticipant, participantKind } from "../src/study/records/participant";
import { withdrawalKind } from "../src/study/records/withdrawal";
import { makeRevision } from "../src/study/revision";
import type { Setup } from "../src/sync/server-setup";
import { test } from "./support/sync";
import { expect } from "./support/test";

const revisionOf = (change: Change, at = 0) =>
  makeRevision({ ...change, study: "seeded", parents: [], author: null, device: "test", at });
const child = (code: string, at = 0) => revisionOf(participantKind.put(newParticipant(code)), at);

test("the database is for members only, who can add revisions but not change or delete them @lab", async ({
  lab,
}) => {
  const login = lab.member;
  const { id, line } = child("P1");
  expect((await fetch(`${lab.url}/_all_docs`)).status).toBe(401);
  expect(await lab.send(login, [{ id, line }])).toMatchObject([{ ok: true }]);

  const { _rev } = await (await lab.fetch(id)).json();
  const other = child("P2").line;
  for (const who of [lab.member, lab.lead]) {
    const status = async (path: string, method: string, body?: unknown) =>
      (await lab.fetch(path, { method, body, login: who })).status;
    expect(await status(id, "PUT", { _rev, line: other })).toBe(403);
    expect(await status(`${id}?rev=${_rev}`, "DELETE")).toBe(403);
    expect(await status(`${id}?new_edits=false`, "PUT", { _rev: "9-a", line: other })).toBe(403);
    expect(await status("stray", "PUT", { name: "Student 1" })).toBe(403);
    expect(await status("_purge", "POST", { [id]: [_rev] })).toBeGreaterThanOrEqual(401);
    expect(await status("_design/other", "PUT", {})).toBeGreaterThanOrEqual(401);
  }
  expect(await (await lab.fetch(`${id}?conflicts=true`)).json()).toEqual({ _id: id, _rev, line });
});

test("only a lead withdraws; a purge erases that participant alone, for good @lab", async ({ lab }) => {
  const theirs = Array.from({ length: 120 }, (_, at) => child("P1", at));
  const kept = child("P2");
  const misfiled = child("P2", 1);
  const marker = revisionOf(withdrawalKind.put({ participant: "p1", clips: [], revisions: [misfiled.id] }));
  await lab.send(lab.member, [...theirs, kept, misfiled]);
  expect(await lab.send(lab.member, [marker])).toMatchObject([
    { reason: expect.stringContaining("Only a lead") },
  ]);
  expect(lab.run("sync-purge").stdout).toContain("Nothing was erased");

  await lab.send(lab.lead, [marker]);
  expect(lab.run("sync-purge", [], { login: lab.lead }).stderr).toContain("not an admin");
  expect(lab.run("sync-purge", ["--dry-run"]).stdout).toMatch(/Revisions to erase\np1 +121/);
  expect(await lab.ids()).toHaveLength(123);
  expect(lab.json("sync-purge")).toEqual([{ participant: "p1", revisions: 121 }]);
  expect(await lab.ids()).toEqual([kept.id, marker.id].sort());
  expect(await (await lab.fetch("_changes")).text()).not.toContain(theirs[0]!.id);

  // Running the set-up again must not lift the bar.
  lab.json("sync-setup");
  for (const login of [lab.member, lab.lead]) {
    const answers = await lab.send(login, [theirs[0]!, child("P1", 999), misfiled]);
    expect(answers.map(({ reason }) => reason)).toEqual(Array(3).fill("This participant has withdrawn."));
  }
});

test("sync-setup changes only what is asked, and names each mistake in one line @lab", async ({
  lab,
  baseURL,
}) => {
  const { lead, member } = lab;
  const reads = async (login = member) => (await lab.fetch("_all_docs", { login })).status;
  const again = lab.json("sync-setup", "--origin", "https://lab.example.org/cuebook/") as Setup;
  expect(again.members.map(({ role, password }) => [role, password])).toEqual([
    ["lead", null],
    ["member", null],
  ]);
  expect(again.origins).toEqual(
    expect.arrayContaining([new URL(baseURL!).origin, "https://lab.example.org"]),
  );
  expect(await reads()).toBe(200);

  const renewed = lab.json("sync-setup", "--new-password", member.name) as Setup;
  await expect.poll(() => reads({ ...member, password: renewed.members[1]!.password! })).toBe(200);
  expect(await reads()).toBe(401);

  expect(lab.run("sync-setup", ["--remove", `${lead.name}, ${member.name}`]).stdout).toContain("no lead yet");
  expect(await reads(lead)).toBe(403);
  expect((await fetch(`${lab.url}/_all_docs`)).status).toBe(401);

  await lab.server.fetch(`other-${lab.name}`, { method: "PUT" });
  await lab.server.fetch(`other-${lab.name}/note`, { method: "PUT", body: {} });
  const failures = [
    [lab.run("sync-setup", [], { url: `${lab.server.origin}/other-${lab.name}` }), "not Cuebook's"],
    [lab.run("sync-setup", [], { login: { ...ADMIN, password: "wrong" } }), "does not accept this login"],
    [lab.run("sync-setup", [], { login: { name: "", password: "" } }), "Set COUCHDB_USER"],
    [lab.run("sync-setup", ["--new-password", "nobody"]), "is not a member"],
    [lab.run("sync-purge", [], { url: `${lab.url}-missing` }), "is not set up for Cuebook"],
  ] as const;
  for (const [{ status, stderr }, cause] of failures) {
    expect([status, stderr.trim().split("\n")]).toEqual([1, [expect.stringContaining(cause)]]);
  }
});
