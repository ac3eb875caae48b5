import { knownDate } from "../classroom/lesson-time";
import { bodies } from "../record-kind";
import type { AgreementSettings } from "../records/agreement-settings";
import { type Scheme, UNSURE } from "../records/scheme";
import { everyDimension } from "../versions";
import { type CodedUnits, type CodedVariable, type Exclusion, positionIn } from "./coded-units";
import { consentGaps } from "./left-out";
import type { ClassroomRecords } from "./observation-cases";
import { matchObservations, type Sighting, type Unit } from "./pairing";

export interface ObservationRecords extends Pick<
  ClassroomRecords,
  "participants" | "lessons" | "observations"
> {
  schemes: readonly Scheme[];
  settings: Pick<AgreementSettings, "unsure" | "matchWithinMs">;
}

/** Practice lessons never count. */
export type LessonScope = "all" | "data" | "qualification";

export type CodedObservations = CodedUnits<{ sightings: Sighting[] }>;

/** A classroom study's codes as first recorded. `coders` sets the order of the columns; anyone not in it is passed over. */
export function reliabilityObservations(
  records: ObservationRecords,
  coders: readonly string[],
  scope: LessonScope = "all",
): CodedObservations {
  const { independent, leftOut } = independentSightings(records, scope);
  const counting = independent.map((unit) => unit.filter(({ lesson }) => coders.includes(lesson.coder)));
  const shared = counting.filter((sightings) => sightings.length > 1);
  const byCoder = shared.map((sightings) =>
    coders.map((coder) => sightings.find(({ lesson }) => lesson.coder === coder)),
  );

  const variables = everyDimension(records.schemes).flatMap(({ id, name, codes }) => {
    const reading = (countsUnsure: boolean, isAlternative: boolean): CodedVariable => {
      const scale = countsUnsure ? [...codes, { id: UNSURE, name: UNSURE }] : codes;
      const position = positionIn(scale.map((code) => code.id));
      return {
        name: isAlternative ? `${name}, ${countsUnsure ? "with" : "without"} ${UNSURE}` : name,
        scale: "nominal",
        categories: scale.map((code) => code.name),
        isAlternative,
        rows: byCoder.map((row) => row.map((sighting) => position(sighting?.codes[id]))),
      };
    };
    const countsUnsure = records.settings.unsure === "count";
    const hasUnsure = shared.some((sightings) => sightings.some((sighting) => sighting.codes[id] === UNSURE));
    return [reading(countsUnsure, false), ...(hasUnsure ? [reading(!countsUnsure, true)] : [])];
  });

  return {
    coders: [...coders],
    units: shared.map((sightings) => {
      const [{ participant, atMs }] = sightings as Unit;
      return { sightings, participant, atMs };
    }),
    variables,
    codedOnce: counting.filter((sightings) => sightings.length === 1).length,
    leftOut,
  };
}

function independentSightings(
  records: ObservationRecords,
  scope: LessonScope,
): { independent: Sighting[][]; leftOut: CodedObservations["leftOut"] } {
  const consentGap = consentGaps(records.participants);
  const inConflict = new Set(
    bodies<unknown>([...records.lessons, ...records.observations].filter(({ conflict }) => conflict)),
  );
  const exclusion = ({ lesson, observation, participant }: Sighting): Exclusion | null => {
    const gap = consentGap(participant);
    if (gap) return gap === "conflict" ? gap : "no-consent";
    if (lesson.purpose === "practice") return "practice";
    return inConflict.has(lesson) || inConflict.has(observation) ? "conflict" : null;
  };
  const match = (isWanted: (purpose: string) => boolean): Unit[] =>
    matchObservations(
      bodies(records.lessons).filter(({ purpose }) => isWanted(purpose)),
      bodies(records.observations),
      { values: "original", matchWithinMs: records.settings.matchWithinMs },
    );

  // Rows in conflict are matched before they are left out, so that their partners are not given to a neighbour.
  const units = [
    ...match((purpose) => (scope === "all" ? purpose !== "practice" : purpose === scope)),
    ...match((purpose) => purpose === "practice"),
  ];
  const leftOut = units.flat().flatMap((sighting) => {
    const reason = exclusion(sighting);
    const { lesson, observation, participant } = sighting;
    if (!reason) return [];
    const what = `observation ${observation.number} on ${knownDate(lesson) ?? "an unknown date"}`;
    return [{ reason, coder: lesson.coder, participant, what }];
  });
  return { independent: units.map((unit) => unit.filter((sighting) => !exclusion(sighting))), leftOut };
}
