import type { Page } from "@playwright/test";
import { range } from "d3-array";
import { trialAdjudicationKind } from "../src/study/records/adjudication";
import { clipKind } from "../src/study/records/clip";
import { coderKind, newCoder } from "../src/study/records/coder";
import { goldAnswerKind, goldSetKind, goldTaskKind } from "../src/study/records/gold";
import { newParticipant, participantKind } from "../src/study/records/participant";
import { newTrial, trialKind } from "../src/study/records/trial";
import { fingerprintOf } from "../src/study/video/fingerprint";
import { uploadClips } from "./support/clips";
import { type DrawnFile, drawnClips } from "./support/drawn-clips";
import { CODER, finishedLabel, passUrl } from "./support/numbered-study";
import { seedStudy } from "./support/seed";
import { watchForSound } from "./support/sound-watch";
import { switchCoder } from "./support/study";
import { expect, test } from "./support/test";

const OTHERS = [newCoder("CC", "coder"), newCoder("DD", "coder")];

/**
 * One of two studies that differ only in what a blind coder must not see. Whatever a screen lets out, even as a count
 * or a kappa, then makes the two look different.
 */
async function plantStudy(page: Page, video: DrawnFile, variant: 0 | 1) {
  const secret = (what: string) => `planted-${what}-${variant}`;
  const fingerprint = await fingerprintOf(new Blob([new Uint8Array(video.buffer)]));
  const clip = {
    fingerprint,
    sizeBytes: video.buffer.length,
    mimeType: "video/webm",
    durationMs: video.durationMs,
    width: 480,
    height: 360,
    hasAudio: true,
  };
  const trials = range(4).map((index) => {
    const footage = { clip: fingerprint, startMs: 400 * index, endMs: 400 * (index + 1) };
    const attributes = { condition: secret("condition"), correct: variant ? "yes" : "no" };
    return {
      ...newTrial(`p${index % 2}`, String(index + 1), footage),
      footage,
      attributes,
      feedbackMs: 123 + 100 * variant,
    };
  });
  const labels = trials.flatMap((trial, index) =>
    OTHERS.flatMap((coder, seat) =>
      (["muted", "unmuted"] as const).map((pass) => {
        const isSure = (index + seat * variant) % (2 + variant) === 0;
        return finishedLabel(trial, pass, coder.id, {
          level: isSure ? "not-uncertain" : "uncertain",
          marks: { [pass === "muted" ? "smile" : "verbal-cues"]: isSure ? "present" : "absent" },
          note: secret("note"),
          flagged: variant === 1,
          transcript: [{ id: "1", onsetMs: 0, offsetMs: 100, speaker: "child", text: secret("words") }],
        });
      }),
    ),
  );
  const [gold, settled, halfDone] = trials.map(({ id, participant }) => ({ trial: id, participant }));
  await seedStudy(page, "video", [
    ...[CODER, ...OTHERS].map((coder) => coderKind.put(coder)),
    ...["P0", "P1"].map((code) =>
      participantKind.put({ ...newParticipant(code), attributes: { group: secret("group") } }),
    ),
    clipKind.put(clip),
    ...trials.map((trial) => trialKind.put(trial)),
    ...labels,
    finishedLabel(trials[2]!, "muted"),
    goldSetKind.put({ id: "set", name: "Training", passMark: 0.8 }),
    goldAnswerKind.put({
      ...gold!,
      set: "set",
      marks: { smile: variant ? "present" : "absent" },
      level: variant ? "unclear" : "uncertain",
    }),
    goldTaskKind.put({ ...gold!, set: "set", coder: CODER.id }),
    trialAdjudicationKind.put({ ...settled!, decisions: [], note: secret("ruling"), detailsFrom: null }),
  ]);
  await uploadClips(page, [{ ...video, name: `${secret("file")}.webm` }]);
  return trials.map(({ id }) => id).filter((id) => id !== halfDone!.trial);
}

/** Opens an address and waits until nothing on it is still loading. */
async function open(page: Page, url: string) {
  await page.goto("./#/nowhere");
  await expect(page.getByRole("heading", { name: "There is no such page" })).toBeVisible();
  await page.goto(url);
  await expect(page.getByRole("heading", { name: "There is no such page" })).toBeHidden();
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  await expect(page.locator("[aria-busy=true], [role=progressbar]:not([aria-valuenow])")).toHaveCount(0);
}

/** Every tab and section that the lead has links to, so that a new screen is covered without being listed here. */
async function addressesOfLead(page: Page) {
  const links = (scope: string) =>
    page
      .locator(`${scope} nav a`)
      .evaluateAll((all) => all.map((link) => `./${(link as HTMLAnchorElement).hash}`));
  const addresses: string[] = [];
  for (const tab of await links("header")) {
    await open(page, tab);
    const sections = await links("main");
    addresses.push(...(sections.length > 0 ? sections : [tab]));
  }
  return addresses;
}

test("no address shows a coder who has not finished any metadata, file name, other label or sound @video", async ({
  page,
  openProfile,
}) => {
  await page.goto("./");
  const [video] = await drawnClips(page, [{ name: "clip.webm", character: 1, seed: 0, cues: [] }]);
  const twin = await openProfile();
  const [trials] = await Promise.all([plantStudy(page, video!, 0), plantStudy(twin, video!, 1)]);
  const addresses = await addressesOfLead(page);
  expect(addresses.length).toBeGreaterThan(12);
  const heard = await watchForSound(page);

  await Promise.all([page, twin].map((each) => switchCoder(each, CODER.name)));
  for (const url of addresses) {
    await Promise.all([open(page, url), open(twin, url)]);
    await expect(async () => {
      const [one, other] = await Promise.all([page, twin].map((each) => each.locator("body").ariaSnapshot()));
      expect(one, url).toBe(other);
    }).toPass({ timeout: 15_000 });
    expect(await page.content(), url).not.toContain("planted");
    await expect(page.getByRole("button", { name: "Look anyway" })).toHaveCount(0);
  }
  for (const url of [
    passUrl("unmuted", trials[0]!),
    passUrl("unmuted", trials[1]!),
    passUrl("muted", trials[1]!),
  ]) {
    await open(page, url);
    expect(await page.content(), url).not.toContain("planted");
  }
  await expect(page.getByRole("button", { name: "Unclear", exact: true })).toBeEnabled();
  const { videos, sound } = await heard();
  expect(videos).toBeGreaterThan(0);
  expect(sound).toEqual([]);

  // The same checks do find all of it once a lead has chosen to look.
  await open(page, "./#/study/seeded/setup?section=trials");
  await switchCoder(page, "AA");
  await page.getByRole("gridcell", { name: "P0, trial 1" }).click();
  await expect(page.getByRole("button", { name: "Look anyway" })).toBeVisible();
  expect(await page.content()).not.toContain("planted");
  await page.getByRole("button", { name: "Look anyway" }).click();
  await expect(page.getByRole("dialog")).toContainText(/planted-file.*planted-group.*planted-condition.*CC/);
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await expect.poll(async () => (await heard()).sound).toContain("file with sound");
  await page.getByRole("button", { name: "History" }).click();
  await expect(page.getByRole("table", { name: "History" })).toContainText(/Muted pass of CC.*planted-note/);
});
