import type { Page } from "@playwright/test";
import { newParticipant, participantKind } from "../src/study/records/participant";
import { withdrawalKind } from "../src/study/records/withdrawal";
import { makeRevision, type RevisionFields } from "../src/study/revision";
import { chooseFiles, importBundle, upload } from "./support/bundles";
import { classOf, storedRows } from "./support/classroom";
import { importFiles } from "./support/files";
import { codeObservation, endLesson, startLesson } from "./support/lesson";
import { bundleOf, seedStudy } from "./support/seed";
import { createStudy, openTab, pickCoder, switchCoder } from "./support/study";
import {
  connect,
  expectInStep,
  expectSync,
  joinStudy,
  keptLogin,
  type Lab,
  logIn,
  storedIds,
  test,
} from "./support/sync";
import { expect, expectAccessible } from "./support/test";

const DAY_MS = 86_400_000;

const children = (count: number, from = 0) =>
  Array.from({ length: count }, (_, index) => participantKind.put(newParticipant(`P${from + index}`)));
const revisionOf = (fields: Partial<RevisionFields>) =>
  makeRevision({
    ...children(1)[0]!,
    study: "seeded",
    parents: [],
    author: null,
    device: "test",
    at: 0,
    ...fields,
  });

async function connectedLead(page: Page, lab: Lab) {
  await seedStudy(page, "classroom", classOf(3));
  await connect(page, lab.url, lab.lead);
  await expectInStep(lab, page);
}

async function reopen(page: Page, coder: string) {
  await page.goto("./");
  await page.getByRole("link", { name: "Test study" }).click();
  await pickCoder(page, coder);
}

test("three devices, one offline for a while, end up the same, and the lead sees it live @lab", async ({
  page,
  lab,
  openProfile,
}) => {
  await connectedLead(page, lab);
  await expectAccessible(page);
  const code = upload("join.png", await page.getByRole("img", { name: "QR code for joining" }).screenshot());
  expect(await page.getByLabel("Link for joining").inputValue()).not.toContain(lab.lead.password);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByRole("button", { name: "Copy the link" }).click();
  await expect(page.getByText("Copied.")).toBeVisible();
  await expect(page.getByLabel("Link for joining")).toHaveValue(
    await page.evaluate(() => navigator.clipboard.readText()),
  );
  await openTab(page, "Data", "Team progress");

  const [second, third] = [await openProfile(), await openProfile()];
  await second.goto("./");
  await second.getByRole("button", { name: "Scan a QR code" }).click();
  await chooseFiles(second.getByRole("button", { name: "Use photos" }), code);
  await expect(second.getByLabel("Database address")).toHaveValue(lab.url);
  await expectAccessible(second);
  await logIn(second, lab.member, "Join");
  await pickCoder(second, "BB");
  await joinStudy(third, lab, lab.member, "CC");
  await expect(third.getByRole("link", { name: "Team progress" })).toBeHidden();

  await startLesson(second, { round: 1 });
  await startLesson(third, { round: 1 });
  await expectInStep(lab, page, second, third);
  await third.context().setOffline(true);
  for (const device of [second, third]) {
    await codeObservation(device, "ENG", "ON");
    await codeObservation(device, "BOR", device === second ? "OFF" : "ON");
  }
  await expectSync(third, /Offline, \d+ unsent/);
  const row = (coder: string) =>
    page.getByRole("table", { name: "Progress of each coder" }).getByRole("row", { name: coder });
  await expect(row("BB").getByRole("cell")).toHaveText(["BB", "1", "2", "0", "1", /\d:\d/]);
  await expect(row("CC").getByRole("cell").nth(2)).toHaveText("0");

  await third.context().setOffline(false);
  await expect(row("CC").getByRole("cell").nth(2)).toHaveText("2");
  for (const device of [second, third]) await endLesson(device);
  await expectInStep(lab, page, second, third);
  expect(await storedRows(page)).toHaveLength(4);
  await expect(page.getByRole("row", { name: "BB and CC" })).toHaveText(/2\s*1 of 2\s*0?\.00 Behaviour/);
  await expect(page.getByRole("table", { name: "Agreement on each code" })).toContainText(
    /Affect\s*2\s*1\.00 Meets/,
  );
  await expectAccessible(page);
});

test("a server killed in mid-push gets the rest when it is back @lab", async ({ page, lab }) => {
  await seedStudy(page, "classroom", children(3000));
  const uploading = page.context().waitForEvent("request", {
    predicate: async (request) => request.url().endsWith("_bulk_docs") && (await lab.ids()).length > 0,
  });
  await connect(page, lab.url, lab.lead);
  await uploading;
  await lab.server.kill();
  await expectSync(page, /Offline, [\d,]+ unsent/);
  await lab.server.start();
  expect(await expectInStep(lab, page)).toBeGreaterThan(3000);
});

test("a server restored from an older copy gets back what it lost, and its new work is not skipped @lab", async ({
  page,
  lab,
}) => {
  await connectedLead(page, lab);
  const before = await lab.ids();
  lab.server.backUp();
  // This device only receives these, and their author is gone.
  await lab.send(lab.member, children(20).map(revisionOf));
  await expectInStep(lab, page);

  await page.getByRole("button", { name: "Log out" }).click();
  await expectSync(page, "Logged out");
  await lab.server.restore();
  expect(await lab.ids()).toEqual(before);
  // They take the sequence numbers that the device has already read past.
  await lab.send(lab.member, children(30, 100).map(revisionOf));
  await logIn(page, lab.lead, "Log in");
  expect(await expectInStep(lab, page)).toBe(before.length + 50);
});

test("a wrong password, a non-member and a wrong database are each named, and send nothing @lab", async ({
  page,
  lab,
}) => {
  await seedStudy(page, "classroom", classOf(3));
  const attempt = async (url: string, login: Lab["lead"], cause: string) => {
    await connect(page, url, login);
    await expect(page.getByRole("alert")).toContainText(cause);
  };
  await attempt(lab.url, { ...lab.lead, password: "wrong" }, "does not accept this login and password");
  await attempt(lab.url, lab.member, "A lead must connect the study first");
  await attempt(`${lab.url}-missing`, lab.lead, "is not set up for Cuebook");
  await expectAccessible(page);
  lab.json("sync-setup", "--remove", lab.member.name);
  await attempt(lab.url, lab.member, `${lab.member.name} is not a member`);
  expect(await lab.ids()).toEqual([]);

  await connect(page, lab.url, lab.lead);
  const count = await expectInStep(lab, page);
  await seedStudy(page, "classroom", [], { id: "another" });
  await attempt(lab.url, lab.lead, "holds another study");

  lab.json("sync-setup", "--remove", lab.lead.name);
  await page.goto("./");
  await page.getByRole("link", { name: "Test study seeded" }).click();
  await pickCoder(page, "AA");
  await page.getByRole("link", { name: "Sync status: Logged out" }).click();
  await expect(page.getByRole("alert")).toContainText("is not a member");
  expect(await lab.ids()).toHaveLength(count);
});

test("a device whose clock is a day behind syncs, and its later edit stands @lab", async ({
  page,
  lab,
  openProfile,
}) => {
  await connectedLead(page, lab);
  const slow = await openProfile();
  await slow.clock.setSystemTime(Date.now() - DAY_MS);
  await joinStudy(slow, lab, lab.lead, "AA");
  await startLesson(page);
  await codeObservation(page, "ENG", "ON");
  await endLesson(page);
  await expectInStep(lab, page, slow);

  await slow.goto(page.url());
  await slow.getByRole("button", { name: "Reopen lesson" }).click();
  await expect(page.getByRole("button", { name: "Reopen lesson" })).toBeHidden();
  await expectInStep(lab, page, slow);
  const { rows } = JSON.parse(await lab.text()) as { rows: { doc: { line?: string } }[] };
  const lessons = rows.map(({ doc }) => JSON.parse(doc.line ?? "{}")).filter(({ kind }) => kind === "lesson");
  expect(lessons.some(({ at, parents }) => parents.length > 0 && at < Date.now() - DAY_MS / 2)).toBe(true);
});

test("a bad or newer document stops nothing and is shown until it is gone @lab", async ({ page, lab }) => {
  await connectedLead(page, lab);
  const [sound, unknown] = [revisionOf({}), revisionOf({ kind: "future", entity: "future/1/" })];
  const bad = [revisionOf({ version: 99 }), { id: "altered", line: revisionOf({ at: 1 }).line }];
  await lab.send(lab.member, [...bad, sound, unknown]);
  await expectSync(page, "Partly synced");
  expect(await storedIds(page)).toEqual(expect.arrayContaining([sound.id, unknown.id]));

  await page.reload();
  await expect(page.getByText(/1 change.*come from a newer Cuebook/)).toBeVisible();
  await expect(page.getByText(/1 change.*was altered/)).toBeVisible();
  for (const { id } of bad) {
    const { _rev } = await (await lab.fetch(id)).json();
    await lab.fetch(`${id}?rev=${_rev}`, { method: "DELETE" });
  }
  await page.reload();
  await expectInStep(lab, page);
});

test("a record too large for the server is held back alone, and goes once there is room @lab", async ({
  page,
  lab,
}) => {
  const limitTo = (body: string) =>
    lab.server.fetch("_node/_local/_config/couchdb/max_document_size", { method: "PUT", body });
  const large = participantKind.put({ ...newParticipant("Large"), attributes: { text: "x".repeat(20_000) } });
  await limitTo("10000");
  await seedStudy(page, "classroom", [...children(5), large]);
  await connect(page, lab.url, lab.lead);
  await expect(page.getByText(/refused 1 change.*larger than the server accepts/)).toBeVisible();
  expect(await lab.ids()).toHaveLength((await storedIds(page)).length - 1);
  lab.json("sync-setup");
  await page.reload();
  await expectInStep(lab, page);
});

test("a withdrawal from a bundle waits for a lead's login, and the purged stay away @lab", async ({
  page,
  lab,
}) => {
  await connectedLead(page, lab);
  await page.getByRole("button", { name: "Log out" }).click();
  await logIn(page, lab.member, "Log in");
  await expectSync(page, "Synced");
  const marker = withdrawalKind.put({ participant: "s1", clips: [] });
  await importBundle(page, await bundleOf("seeded", [marker, ...children(1)]));
  await reopen(page, "AA");
  await page.getByRole("link", { name: "Sync status: Partly synced" }).click();
  await expect(page.getByText(/refused 1 change.*Only a lead/)).toBeVisible();
  expect(await lab.text()).toContain("participant/p0/");

  await page.getByRole("button", { name: "Log out" }).click();
  await logIn(page, lab.lead, "Log in");
  await expectSync(page, "Synced");
  expect(lab.json("sync-purge")).toEqual([{ participant: "s1", revisions: 2 }]);

  // Connecting afresh offers everything, and this device has not erased its copy yet.
  await page.getByRole("button", { name: "Stop syncing" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Stop syncing" }).click();
  await connect(page, lab.url, lab.lead);
  await expectSync(page, "Synced");
  expect(await lab.text()).not.toContain("participant/s1/");
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("no name, file name or password reaches the server, and a login is its owner's alone @lab", async ({
    page,
    context,
    lab,
  }) => {
    const sent: string[] = [];
    context.on("request", (request) => sent.push(`${request.url()} ${request.postData()}`));
    await createStudy(page, "Classroom observation", "Test study");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await connect(page, lab.url, lab.lead);
    await expectSync(page, "Synced");
    await importFiles(page, upload("planted.csv", "student,time_s,affect\nPlanted Name,20,bored\n"));
    await expectInStep(lab, page);
    expect(sent.join()).toContain("observation/");
    for (const text of [await lab.text(), sent.join()]) {
      expect(text).not.toMatch(/planted/i);
      expect(text).not.toContain(lab.lead.password);
    }

    expect(await page.evaluate("JSON.stringify(sessionStorage)")).not.toContain(lab.lead.password);

    const other = await context.newPage();
    await reopen(other, "AA");
    await expectSync(other, "Synced");
    await switchCoder(page, "BB");
    for (const tab of [page, other]) await expectSync(tab, "Logged out, 1 unsent");
    await page.close();
    await openTab(other, "Data");
    await expect(other.getByRole("row", { name: /^Records/ })).toHaveText(/Never1 change$/);

    await openTab(other, "Data", "Sync");
    await other.getByRole("checkbox", { name: "Stay logged in" }).check();
    await logIn(other, lab.member, "Log in");
    await expectInStep(lab, other);
    await other.close();
    const later = await context.newPage();
    await reopen(later, "BB");
    await expectSync(later, "Synced");
    const sealed = { url: lab.url, name: lab.member.name, sealed: expect.any(String) };
    expect(await keptLogin(later)).toEqual(sealed);

    // The first release kept the password as it was typed.
    await keptLogin(later, { url: lab.url, name: lab.member.name, password: lab.member.password });
    await later.reload();
    await expect.poll(() => keptLogin(later)).toEqual(sealed);
    await expectSync(later, "Synced");
  });
});
