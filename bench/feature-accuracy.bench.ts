import { readFileSync } from "node:fs";
import { max } from "d3-array";
import type { Shot } from "../e2e/support/filming";
import {
  CONTACT_SIGNS,
  cueAucs,
  extractClips,
  filmed,
  hasContact,
  OTHER_SIGNS,
  TIMED_CLIPS,
} from "../e2e/support/footage";
import { loadClipTools } from "../e2e/support/model-study";
import { sharedFile } from "../scripts/shared-file";
import type { Benchmark } from "./benchmark";

const VARIANTS: Record<string, (Partial<Shot> & { size?: number; isUpended?: boolean }) | null> = {
  original: null,
  mirrored: { isMirrored: true },
  rotated15: { degrees: 15 },
  rotated90: { degrees: 90, isUpended: true },
  darkened: { brightness: 0.4 },
  halved: { size: 0.5 },
};

const signClip = (sign: string): string => `sign-${sign}.mkv`;

/** The smoke test on the shared footage, as it is and altered. `CUEBOOK_BENCH_VARIANTS=a,b` picks some variants. */
export const measure: Benchmark = async ({ browser, url }) => {
  const folder = sharedFile("data/footage", (note) => {
    throw new Error(note);
  });
  const names = [...TIMED_CLIPS, ...[...CONTACT_SIGNS, ...OTHER_SIGNS].map(signClip)];
  const results: Record<string, unknown> = {};
  for (const variant of process.env.CUEBOOK_BENCH_VARIANTS?.split(",") ?? Object.keys(VARIANTS)) {
    const context = await browser.newContext({ baseURL: url });
    const page = await context.newPage();
    await page.goto(url);
    const tools = await loadClipTools(page);
    const altered = async (buffer: Buffer): Promise<Buffer> => {
      if (!VARIANTS[variant]) return buffer;
      const { size = 1, isUpended, ...shot } = VARIANTS[variant];
      const clip = await tools.evaluate(
        ({ keepClip }, text) => keepClip(text, null),
        buffer.toString("base64"),
      );
      const [width, height] = isUpended ? [clip.height, clip.width] : [clip.width, clip.height];
      const shots = [{ ...shot, clip: 0, fromMs: 0, toMs: clip.durationMs, scale: clip.width / width }];
      return filmed(page, [buffer], { width: width * size, height: height * size, shots });
    };
    const clips = [];
    for (const name of names) clips.push({ name, buffer: await altered(readFileSync(`${folder}/${name}`)) });

    const { measures } = await extractClips(page, clips);
    const nearest = (signs: string[]): number[] =>
      signs.map((sign) => Number(max(measures[signClip(sign)]!.handNearFace!)?.toFixed(2)));
    results[variant] = {
      ...cueAucs(TIMED_CLIPS.map((name) => measures[name]!)),
      contactMissed: CONTACT_SIGNS.filter((sign) => !hasContact(measures[signClip(sign)]!)),
      contactInvented: OTHER_SIGNS.filter((sign) => hasContact(measures[signClip(sign)]!)),
      framesWithoutFace: Object.values(measures).flatMap(({ confidence }) => confidence!.filter(Number.isNaN))
        .length,
      handNearFace: { contact: nearest(CONTACT_SIGNS), other: nearest(OTHER_SIGNS) },
    };
    console.error(variant, JSON.stringify(results[variant]));
    await context.close();
  }
  return results;
};
