import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { max, median } from "d3-array";
import { valueOrNull } from "../../src/stats/estimate";
import { rocAuc } from "../../src/stats/roc-auc";
import type { Film } from "./filming";
import { extractFeatures, loadClipTools, modelStudy, type StudyClip } from "./model-study";

// What the shared footage shows, and how the measures are scored on it. The times are model-labelled, in seconds.

export type Measures = Record<string, number[]>;
type Spans = [number, number][];

export const TIMED_CLIPS = ["expressions.mp4", "smile.mp4"];
export const CONTACT_SIGNS = ["bird", "brother", "eat", "learn"];
/** In "book" a hand passes in front of the chin, so it is in neither list. */
export const OTHER_SIGNS = "again hungry milk night no please school sorry student".split(" ");
export const SPEAKERS = ["bbaf2n", "brbk7n", "lbax4n", "lbbc2a", "lrwp9a", "lwbsza"];

/** Each cue's measure, and its times in the two timed clips. */
const CUES: Record<string, { measure: string; spans: [Spans, Spans] }> = {
  smile: { measure: "mouthWidth", spans: [[[12.5, 19.6]], [[1.3, 2.4]]] },
  handOnFace: { measure: "handOverFace", spans: [[[2.5, 9.5]], []] },
  headTilt: {
    measure: "headRoll",
    spans: [
      [
        [17, 18],
        [19, 19.6],
      ],
      [],
    ],
  },
  browFurrow: { measure: "browFurrow", spans: [[[1.5, 5.5]], []] },
};
/** Between these times smile.mp4 is neither neutral nor smiling yet. */
const UNLABELLED: [Spans, Spans] = [[], [[0.4, 1.2]]];

/** Pooled over the timed clips, each against its own person's baseline. A frame with no face scores as the baseline. */
export function cueAucs(clips: Measures[]) {
  const within = (spans: Spans, step: number) =>
    spans.some(([from, to]) => step >= Math.round(from * 10) && step <= Math.round(to * 10));
  const aucs = Object.entries(CUES).map(([cue, { measure, spans }]) => {
    const frames = clips.flatMap((clip, index) => {
      const baseline = cue === "handOnFace" ? 0 : median(clip[measure]!)!;
      return clip[measure]!.flatMap((value, step) => {
        const score = (cue === "headTilt" ? Math.abs(value - baseline) : value - baseline) || 0;
        return within(UNLABELLED[index]!, step) ? [] : { score, isPositive: within(spans[index]!, step) };
      });
    });
    return [cue, Number(valueOrNull(rocAuc(frames))?.toFixed(3))] as const;
  });
  return Object.fromEntries(aucs);
}

export function hasContact(clip: Measures) {
  return max(clip.handContact!) === 1;
}

/** Extracts the clips through the screen. By trial name: its row of results, and its cached measures. */
export async function extractClips(page: Page, clips: Omit<StudyClip, "child">[]) {
  const trials = await modelStudy(
    page,
    clips.map((clip) => ({ ...clip, child: "P1" })),
  );
  const rows = await extractFeatures(page);
  const cached = await (await loadClipTools(page)).evaluate(({ cachedMeasures }) => cachedMeasures());
  return {
    results: Object.fromEntries(rows.map(([, name, ...result]) => [name!, result.slice(0, -1)])),
    measures: Object.fromEntries(trials.map(({ name, footage }) => [name, cached[footage!.clip]!])),
  };
}

export async function filmed(page: Page, clips: Buffer[], options: Film) {
  const tools = await loadClipTools(page);
  const sources = clips.map((clip) => clip.toString("base64"));
  const bytes = await tools.evaluate(({ film }, args) => film(...args), [sources, options] as [
    string[],
    Film,
  ]);
  return Buffer.from(bytes, "base64");
}

/** For each step that both call voiced, how far our pitch is from Praat's, as a share of Praat's. */
export async function pitchErrors(page: Page, clip: Buffer, pitchHz: number[]) {
  const samples = await page.evaluate(async (text) => {
    const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
    const sound = await new OfflineAudioContext(1, 1, 16_000).decodeAudioData(bytes.buffer);
    return [...sound.getChannelData(0)];
  }, clip.toString("base64"));
  const folder = mkdtempSync(join(tmpdir(), "cuebook-"));
  writeFileSync(
    join(folder, "sound.raw"),
    Int16Array.from(samples, (sample) => sample * 30_000),
  );
  writeFileSync(
    join(folder, "pitch.praat"),
    `Read Sound from raw 16-bit Little Endian file: "sound.raw"
    To Pitch: 0.01, 75, 600
    for step to ${pitchHz.length}
      hz = Get quantile: (step - 1) / 10, step / 10, 0.5, "Hertz"
      appendInfoLine: hz
    endfor`,
  );
  const printed = execFileSync("praat", ["--run", "--no-pref-files", join(folder, "pitch.praat")]);
  rmSync(folder, { recursive: true });
  const praats = printed.toString().trim().split("\n").map(Number);
  return praats.flatMap((hz, step) =>
    hz > 0 && pitchHz[step]! > 0 ? Math.abs(pitchHz[step]! / hz - 1) : [],
  );
}
