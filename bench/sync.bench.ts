import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { range } from "d3-array";
import { classOf } from "../e2e/support/classroom";
import { codedLesson } from "../e2e/support/double-coded";
import { LEAD } from "../e2e/support/seed";
import { openTab, pickCoder } from "../e2e/support/study";
import { connect, Lab, logIn, storedIds } from "../e2e/support/sync";
import { launchOptions } from "../scripts/browser";
import { CouchServer } from "../scripts/couchdb";
import { seededRandom } from "../src/stats/random";
import { newStudy } from "../src/study/new-study";
import { makeRevision, type Revision } from "../src/study/revision";
import { type Benchmark, timed } from "./benchmark";

const SIZES = (process.env.CUEBOOK_BENCH_ROWS ?? "10000,100000").split(",").map(Number);
const ROWS_PER_LESSON = 125;
const NO_LIMIT = { timeout: 0 };

/**
 * A new device joins a simulated study of each size, through the screen. Its floor is the time that CouchDB takes to
 * hand the same documents to a client that stores nothing. The smallest study is then sent to an empty database.
 */
export const measure: Benchmark = async ({ url, seed }) => {
  const server = await CouchServer.create();
  const folder = mkdtempSync(join(tmpdir(), "cuebook-sync-"));
  try {
    const sizes = [];
    for (const size of SIZES) {
      const lab = new Lab(server, url);
      const revisions = simulatedStudy(size, seed);
      await fill(lab, revisions);
      const floorSeconds = await timed(async () => (await lab.fetch("_changes?include_docs=true")).text());

      // A profile on disk, since a temporary one keeps its database in memory.
      const context = await chromium.launchPersistentContext(join(folder, lab.name), launchOptions());
      const page = await context.newPage();
      await page.goto(`${url}#/join?server=${encodeURIComponent(lab.url)}`);
      await page.evaluate(`window.shown = new Set();
        new MutationObserver(([{ target }]) => shown.add(target.ariaValueNow))
          .observe(document, { subtree: true, attributeFilter: ["aria-valuenow"] });`);
      const joinSeconds = await timed(async () => {
        await logIn(page, lab.lead, "Join");
        await page.getByRole("region", { name: "Who is coding?" }).waitFor(NO_LIMIT);
      });
      const progressSteps = await page.evaluate("shown.size");
      if ((await storedIds(page)).length !== revisions.length) throw new Error("Revisions are missing.");

      let sendSeconds;
      if (size === SIZES[0]) {
        const empty = new Lab(server, url);
        await pickCoder(page, LEAD.name);
        await openTab(page, "Data", "Sync");
        await page.getByRole("button", { name: "Stop syncing" }).click();
        await page.getByRole("dialog").getByRole("button", { name: "Stop syncing" }).click();
        sendSeconds = await timed(async () => {
          await connect(page, empty.url, empty.lead);
          await page.getByText("hold the same records").waitFor(NO_LIMIT);
        });
        if ((await empty.ids()).length !== revisions.length) throw new Error("Revisions were not sent.");
      }
      await context.close();
      sizes.push({ revisions: revisions.length, joinSeconds, floorSeconds, progressSteps, sendSeconds });
    }
    return { sizes };
  } finally {
    await server.remove();
    rmSync(folder, { recursive: true });
  }
};

/** The study's own record comes first. */
function simulatedStudy(size: number, seed: number): Revision[] {
  const random = seededRandom(seed);
  const study = { id: "simulated", kind: "classroom", title: "Simulated", simulated: true } as const;
  const lessons = range(Math.ceil(size / ROWS_PER_LESSON)).flatMap((day) => {
    const codes = range(ROWS_PER_LESSON).map(() => ({
      affect: random() < 0.7 ? "engaged-concentration" : "bored",
      behaviour: random() < 0.8 ? "on-task" : "off-task",
    }));
    return codedLesson(LEAD, codes, { day, students: 28 });
  });
  const made = { study: study.id, parents: [], author: LEAD.id, device: "simulated", at: Date.now() };
  return [...newStudy(study, LEAD), ...classOf(28), ...lessons]
    .slice(0, size)
    .map((change) => makeRevision({ ...change, ...made }));
}

/** Validation is off meanwhile, which only shortens the wait. */
async function fill(lab: Lab, revisions: readonly Revision[]): Promise<void> {
  const { _rev, ...design } = (await (await lab.fetch("_design/cuebook")).json()) as { _rev: string };
  await lab.fetch(`_design/cuebook?rev=${_rev}`, { method: "DELETE" });
  await lab.send(lab.lead, [{ id: "study", line: revisions[0]!.line }]);
  for (let start = 0; start < revisions.length; start += 5000) {
    await lab.send(lab.lead, revisions.slice(start, start + 5000));
  }
  await lab.fetch("_design/cuebook", { method: "PUT", body: design });
}
