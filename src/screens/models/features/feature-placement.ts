import { stepsBetween } from "../../../features/sequence";
import { type FeatureSeries } from "../../../formats/sequence-table";
import { readKeyring } from "../../../store/keyring";
import { readBodies } from "../../../store/reads";
import { looksLikeCode } from "../../../study/child-codes";
import { annotation, newAnnotationFile } from "../../../study/exchange/annotation";
import type { ImportChoices } from "../../../study/exchange/import-choices";
import { ImportedPeople } from "../../../study/exchange/import-people";
import { ImportedTrials } from "../../../study/exchange/import-trials";
import { naturalKey } from "../../../study/ids";
import type { Change } from "../../../study/record-kind";
import { clipNameKind } from "../../../study/records/clip";
import type { Sequence } from "../../../study/records/features";
import { identityKind } from "../../../study/records/identity";
import { participantKind } from "../../../study/records/participant";
import { type Trial, trialKind } from "../../../study/records/trial";
import { counted } from "../../../ui/wording";

export interface Placed {
  trial: Trial;
  sequence: Sequence;
  set: FeatureSeries["set"];
}

interface TrialPlacer {
  place: (series: FeatureSeries, path: string) => Placed[];
  /** The records of the participants and trials that the study lacks, and what the user should know. */
  additions: (used: Trial[]) => { changes: Change[]; notes: string[] };
}

const NO_FILE = newAnnotationFile("features");

/** Finds a series its trials as an import of labels would, so that the two meet. */
export async function trialPlacer(study: string, choices: ImportChoices): Promise<TrialPlacer> {
  const [participants, identities, trials, clipNames] = await Promise.all([
    readBodies(study, participantKind),
    readBodies(study, identityKind),
    readBodies(study, trialKind),
    readBodies(study, clipNameKind),
  ]);
  const people = new ImportedPeople(
    { keyring: await readKeyring(study), coders: [], participants, identities },
    choices,
  );
  const known = new ImportedTrials({ trials, participants, clipNames }, people, choices);
  const stemOf = (path: string): string =>
    path
      .split("/")
      .at(-1)!
      .replace(/\.[^.]*$/, "");
  const videoNames = new Set(clipNames.map(({ fileName }) => naturalKey(stemOf(fileName))));
  const refused = new Set(participants.filter(({ consent }) => consent === "none").map(({ id }) => id));
  let withoutConsent = 0;

  function find({ participant, trial: name, sequence, set }: FeatureSeries, path: string): Placed[] {
    const source = name || (participant ? "1" : stemOf(path));
    // A file named after a video is on that video's clock, and each trial in it gets its own stretch.
    const filmed = !participant && videoNames.has(naturalKey(source)) ? known.filmedIn(source, NO_FILE) : [];
    if (new Set(filmed.map(({ footage }) => footage?.clip)).size > 1)
      throw new Error(
        `Several videos are called “${source}”. Name the file after its participant and trial, as in P01_3.csv.`,
      );
    if (filmed.length > 0)
      return filmed.map((trial) => ({
        trial,
        set,
        sequence: stepsBetween(sequence, trial.footage?.startMs ?? 0, trial.footage?.endMs ?? Infinity),
      }));
    if (
      !participant &&
      known.filmedIn(source, NO_FILE).length === 0 &&
      !looksLikeCode(/^(.+)_[^_]+$/.exec(source)?.[1] ?? "")
    )
      throw new Error(
        `“${source}” is no video of this study. Name the file after its video, or after its participant and trial, as in P01_3.csv.`,
      );
    const placement = known.place(annotation({ participant, source }), { path, file: NO_FILE });
    if (!placement) throw new Error(`“${participant}” could be more than one participant. Use study codes.`);
    if ("problem" in placement) throw new Error(`${participant} ${source}: ${placement.problem}`);
    return [{ trial: placement.trial, sequence, set }];
  }

  return {
    place(series, path) {
      const found = find(series, path);
      const allowed = found.filter(({ trial }) => !refused.has(trial.participant));
      withoutConsent += found.length - allowed.length;
      return allowed;
    },
    additions(used) {
      const fresh = [...new Set(used)].filter(({ id }) => known.added.has(id));
      const { changes, counts } = people.additions(
        [],
        used.map(({ participant }) => participant),
      );
      const notes = [
        fresh.length > 0 &&
          `This adds ${counted(counts.participant ?? 0, "participant")} and ${counted(fresh.length, "trial")} without video.`,
        withoutConsent > 0 &&
          `This leaves out ${counted(withoutConsent, "trial")} of participants without consent.`,
      ];
      return {
        changes: [...changes, ...fresh.map((trial) => trialKind.put(trial))],
        notes: notes.flatMap((note) => note || []),
      };
    },
  };
}
