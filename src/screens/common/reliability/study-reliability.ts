import type { Timing } from "../../../stats/timed-agreement";
import { readBodies, readRecords } from "../../../store/reads";
import type { CodedUnits } from "../../../study/agreement/coded-units";
import { finalObservationsReport, type FinalReport } from "../../../study/agreement/final-labels";
import {
  type CodedObservations,
  type LessonScope,
  reliabilityObservations,
} from "../../../study/agreement/reliability-observations";
import { type CodedTrials, reliabilityTrials } from "../../../study/agreement/reliability-trials";
import { naturalOrder } from "../../../study/natural-order";
import { bodies } from "../../../study/record-kind";
import type { AgreementSettings } from "../../../study/records/agreement-settings";
import { codebookKind } from "../../../study/records/codebook";
import { type Coder, coderKind } from "../../../study/records/coder";
import { hearingKind } from "../../../study/records/hearing";
import { lookKind } from "../../../study/records/look";
import { schemeKind } from "../../../study/records/scheme";
import type { Study } from "../../../study/records/study";
import type { Trial } from "../../../study/records/trial";
import {
  readAgreementSettings,
  readClassroomRecords,
  readFinalRule,
  readFinalTrials,
  readVideoRecordsFor,
} from "./final-labels";
import { type Report, reportOn } from "./reliability-report";

// These read the whole study, so call them in a worker.

export interface ReliabilityRequest {
  study: Study;
  /** A video study's report lacks the trials that `withheldFrom` keeps from them. */
  viewer: Pick<Coder, "id" | "role">;
  /** Ids of coders to pass over. */
  without?: readonly string[];
  lessons?: LessonScope;
  /** Asks for a video study's timed events instead of its whole trials. */
  timing?: Timing | null;
}

export interface StudyReport extends Report {
  study: Study;
  settings: AgreementSettings;
  /** Everyone who has coded anything, compared or not. */
  everyCoder: { id: string; name: string }[];
  /** Trials or observations with two coders or more, and with one. */
  doubleCoded: number;
  codedOnce: number;
  participants: number;
  /** Of the double-coded observations, those from qualification rounds. */
  fromRounds: number;
  leftOut: LeftOut[];
  hasTimedEvents: boolean;
  untimed: CodedTrials["untimed"];
  /** Coded trials that are kept from the viewer. With any, the figures are not the study's. */
  withheld: Pick<Trial, "id" | "participant">[];
  /** Null where it would tell of trials that are not open. */
  final: FinalReport | null;
}

export interface LeftOut {
  reason: CodedTrials["leftOut"][number]["reason"];
  count: number;
  /** The first few. */
  examples: CodedTrials["leftOut"];
}

type Coded = ({ kind: "video" } & CodedTrials) | ({ kind: "classroom" } & CodedObservations);

const NAMED = 12;
const SHARE_FOR_READING = 0.3;

/** The reliability of a study, for `reliabilityTable` and `methodsParagraph`. */
export async function readReliability(
  request: ReliabilityRequest,
  onProgress?: (share: number) => void,
): Promise<StudyReport> {
  const { study, timing } = request;
  const { coded, everyCoder, withheld, settings, readFinal } = await readCodedUnits(request);
  const final = withheld.length > 0 ? null : await readFinal();

  const clusters = coded.units.map(({ participant }) => participant);
  const times = coded.units.map(({ atMs }) => atMs);
  const names = new Map(everyCoder.map(({ id, name }) => [id, name]));
  const about = { coders: coded.coders.map((id) => names.get(id)!), clusterName: "participants" };
  const report = reportOn(
    coded.kind === "video" && timing
      ? { ...about, codes: coded.timed, timing }
      : {
          ...about,
          variables: coded.variables.map((variable) => ({ ...variable, clusters, times })),
          unitName: coded.kind === "video" ? "trial" : "observation",
          countsSingles: false,
        },
    (share) => onProgress?.(SHARE_FOR_READING + share * (1 - SHARE_FOR_READING)),
  );
  return {
    ...report,
    study,
    settings,
    everyCoder,
    doubleCoded: coded.units.length,
    codedOnce: coded.codedOnce,
    participants: new Set(clusters).size,
    fromRounds:
      coded.kind === "classroom"
        ? coded.units.filter(({ sightings }) => sightings.some(({ lesson }) => lesson.purpose !== "data"))
            .length
        : 0,
    leftOut: byReason(coded),
    hasTimedEvents: coded.kind === "video" && coded.timed.length > 0,
    untimed: coded.kind === "video" ? coded.untimed : [],
    withheld,
    final,
  };
}

/** The units behind a report, with the same columns and variables. */
export async function readCodedUnits({
  study,
  viewer,
  without = [],
  lessons,
}: ReliabilityRequest): Promise<
  { coded: Coded; readFinal: () => Promise<FinalReport> } & Pick<
    StudyReport,
    "everyCoder" | "withheld" | "settings"
  >
> {
  const [settings, known] = await Promise.all([
    readAgreementSettings(study.id),
    readRecords(study.id, coderKind),
  ]);
  const names = new Map(bodies(known).map(({ id, name }) => [id, name]));
  const codersOf = (work: readonly { coder: string }[]): StudyReport["everyCoder"] =>
    [...new Set(work.map(({ coder }) => coder))]
      .map((id) => ({ id, name: names.get(id) ?? "Unknown coder" }))
      .sort((a, b) => naturalOrder(a.name, b.name));
  const compared = (everyCoder: StudyReport["everyCoder"]): string[] =>
    everyCoder.map(({ id }) => id).filter((id) => !without.includes(id));

  if (study.kind === "classroom") {
    const [records, schemes] = await Promise.all([
      readClassroomRecords(study.id),
      readBodies(study.id, schemeKind),
    ]);
    const everyCoder = codersOf(bodies(records.lessons).filter(({ purpose }) => purpose !== "practice"));
    const coded = reliabilityObservations({ ...records, schemes, settings }, compared(everyCoder), lessons);
    const readFinal = async (): Promise<FinalReport> =>
      finalObservationsReport(records, await readFinalRule(study.id));
    return { coded: { kind: "classroom", ...coded }, everyCoder, withheld: [], settings, readFinal };
  }

  const [{ records, withheld }, looks, hearings, codebooks] = await Promise.all([
    readVideoRecordsFor(study.id, viewer),
    readRecords(study.id, lookKind),
    readRecords(study.id, hearingKind),
    readBodies(study.id, codebookKind),
  ]);
  const finished = bodies(records.labels).filter(({ stage }) => stage === "finished");
  const everyCoder = codersOf(finished);
  const coded = reliabilityTrials({ ...records, looks, hearings, codebooks }, compared(everyCoder));
  const readFinal = async (): Promise<FinalReport> => (await readFinalTrials(study.id, records)).report;
  return { coded: { kind: "video", ...coded }, everyCoder, withheld, settings, readFinal };
}

function byReason({ leftOut }: CodedUnits<unknown>): LeftOut[] {
  return [...new Set(leftOut.map(({ reason }) => reason))].map((reason) => {
    const entries = leftOut.filter((entry) => entry.reason === reason);
    return { reason, count: entries.length, examples: entries.slice(0, NAMED) };
  });
}
