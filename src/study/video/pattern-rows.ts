import { group } from "d3-array";
import { looksLikeCode } from "../child-codes";
import { naturalKey } from "../ids";
import { isPrivateColumn } from "../private-columns";
import { nameReader } from "./name-pattern";
import { type NamedClip, type TrialRow, wholeClip } from "./trial-rows";

/**
 * The trials that a pattern finds in these clips' names, and the names that it does not fit. Without `{trial}`, a
 * participant's clips are numbered in the order given, on from `lastNumber`.
 */
export function patternRows(
  pattern: string,
  clips: readonly NamedClip[],
  lastNumber: (participant: string) => number,
): { rows: TrialRow[]; unfit: string[] } {
  const read = nameReader(pattern);
  const results = clips.map((clip) => ({ clip, parts: read(clip.fileName) }));
  const fitting = results.flatMap(({ clip, parts }) => (parts ? { clip, ...parts } : []));
  const names = fitting.map(({ participant }) => participant).filter((text) => !looksLikeCode(text));
  const shared = fitting.flatMap(({ trial, attributes }) => [trial ?? "", ...Object.values(attributes)]);
  if (isPrivateColumn("", shared, names)) {
    throw new Error(
      "A participant's name would end up in a trial's name or details. Use * to skip that part.",
    );
  }
  const rows = [...group(fitting, ({ participant }) => naturalKey(participant)).values()].flatMap((theirs) =>
    theirs.map(({ clip, participant, trial, attributes }, index) => ({
      participant,
      trial: {
        name: trial ?? String(lastNumber(participant) + index + 1),
        footage: wholeClip(clip),
        attributes,
      },
    })),
  );
  return { rows, unfit: results.filter(({ parts }) => !parts).map(({ clip }) => clip.fileName) };
}
