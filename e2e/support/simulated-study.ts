import type { Page } from "@playwright/test";
import { range } from "d3-array";
import { featureSimulator } from "../../src/screens/video-demo/simulated-features";
import { seededRandom } from "../../src/stats/random";
import type { Change } from "../../src/study/record-kind";
import { newParticipant, participantKind } from "../../src/study/records/participant";
import { newTrial, type Trial, trialKind } from "../../src/study/records/trial";
import { finishedLabels } from "./model-study";
import { LEAD } from "./seed";

const FEEDBACK_MS = 2400;

/** Simulated features in which these cues show from 1 s on. */
export function featuresShowing(
  trial: Trial,
  cues: readonly string[],
  simulate = featureSimulator(seededRandom(1)),
) {
  const events = cues.map((cue) => ({ cue, onsetMs: 1000, offsetMs: 2000 }));
  return simulate({ ...trial, feedbackMs: FEEDBACK_MS }, events);
}

/** Children with features and no video, coded by the lead. A third of their trials are uncertain, and show two cues. */
export function simulatedRecords(children: number, trials: number): Change[] {
  const random = seededRandom(1);
  return range(children).flatMap((index) => {
    const child = { ...newParticipant(`Planted ${index + 1}`), attributes: { age: String(4 + (index % 2)) } };
    const simulate = featureSimulator(random);
    const records = range(trials).flatMap((number) => {
      const trial = newTrial(child.id, String(number + 1), null);
      const cues = number % 3 === 0 ? ["eyebrow-raise", "hand-on-face"] : [];
      const labels = finishedLabels(LEAD, trial, cues, cues.length > 0 ? "uncertain" : "not-uncertain");
      return [trialKind.put(trial), ...labels, ...featuresShowing(trial, cues, simulate)];
    });
    return [participantKind.put(child), ...records];
  });
}

export async function chooseSettings(page: Page, settings: Record<string, number>) {
  if (await page.getByLabel("Repeats").isHidden()) await page.getByText("Cues and settings").click();
  for (const [label, value] of Object.entries(settings))
    await page.getByLabel(label, { exact: true }).fill(String(value));
}

export function pressTrain(page: Page) {
  return page.getByRole("button", { name: "Train", exact: true }).click();
}

/** Runs `script` first in every worker that learns. */
export function tamperWithLearners(page: Page, script: () => string) {
  return page.route("**/learning.worker-*.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `{${script()}}${await response.text()}` });
  });
}
