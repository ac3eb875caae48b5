import { groups } from "d3-array";
import { dequal } from "dequal/lite";
import type { CodeList } from "../../formats/hart-schemes";
import { readRostered } from "../../store/people";
import { readBodies } from "../../store/reads";
import { type ImportChoices, LEAVE_OUT } from "../../study/exchange/import-choices";
import { planClassroomImport } from "../../study/exchange/import-classroom";
import { additions, type ImportPlan } from "../../study/exchange/import-plan";
import { withCodeLists } from "../../study/exchange/import-scheme";
import { planVideoImport } from "../../study/exchange/import-video";
import { clipNameKind } from "../../study/records/clip";
import { type Codebook, codebookKind } from "../../study/records/codebook";
import { coderKind } from "../../study/records/coder";
import { amendmentKind, labelKind } from "../../study/records/label";
import { lessonKind } from "../../study/records/lesson";
import { observationKind } from "../../study/records/observation";
import { type Scheme, schemeKind } from "../../study/records/scheme";
import { seatKind } from "../../study/records/seat";
import type { Study } from "../../study/records/study";
import { trialKind } from "../../study/records/trial";
import { everyDimension, latestScheme } from "../../study/versions";
import { codebookVersion } from "../../study/video/codebook-edit";
import type { Destination, Reading } from "./import-reading";

export async function readDestination({ id, kind }: Study): Promise<Destination> {
  if (kind === "classroom")
    return { kind, ownNames: everyDimension(await readBodies(id, schemeKind)).map(({ name }) => name) };
  const { cues, label } = await readCodebook(id);
  return { kind, ownNames: [label, ...cues].map(({ name }) => name) };
}

/** Plans an import against what the study holds now. It awaits nothing but reads, so it can run in a transaction. */
export async function planImport(
  { id, kind }: Study,
  { files, lists }: Reading,
  choices: ImportChoices,
): Promise<ImportPlan> {
  if (lists.length > 0) {
    if (kind === "video") throw new Error("A HART scheme belongs in a classroom study.");
    if (files.length > 0)
      throw new Error("Import the HART scheme by itself first, and then the other files.");
    return planSchemeImport(await readBodies(id, schemeKind), lists, choices);
  }
  const people = { ...(await readRostered(id)), coders: await readBodies(id, coderKind) };
  if (kind === "classroom") {
    const study = {
      ...people,
      schemes: await readBodies(id, schemeKind),
      seats: await readBodies(id, seatKind),
      lessons: await readBodies(id, lessonKind),
      readObservations: (lesson: string) => readBodies(id, observationKind, lesson),
    };
    return planClassroomImport(files, study, choices);
  }
  if (files.some(({ file }) => file.format === "HART log"))
    throw new Error("A HART log belongs in a classroom study.");
  const study = {
    ...people,
    codebook: await readCodebook(id),
    trials: await readBodies(id, trialKind),
    clipNames: await readBodies(id, clipNameKind),
    labels: await readBodies(id, labelKind),
    amendments: await readBodies(id, amendmentKind),
  };
  return planVideoImport(files, study, choices);
}

function planSchemeImport(
  schemes: readonly Scheme[],
  lists: readonly CodeList[],
  choices: ImportChoices,
): ImportPlan {
  const chosen = groups(lists, (list) => list.dimension).flatMap(([dimension, own]) => {
    const answers = [
      ...own.map(({ name, codes }) => ({ value: name, label: `${name}: ${codes.join(", ")}` })),
      LEAVE_OUT,
    ];
    const group = { id: `list ${dimension}`, title: `Code list for “${dimension}”`, answers };
    const name = choices.choose(group, dimension, () => (own.length === 1 ? (own[0]?.name ?? null) : null));
    return own.find((list) => list.name === name) ?? [];
  });
  const next = withCodeLists(schemes, chosen);
  const changes = dequal(next.dimensions, latestScheme(schemes).dimensions) ? [] : [schemeKind.put(next)];
  return {
    changes,
    changeCount: changes.length,
    adds: additions({ "scheme version": changes.length }),
    alreadyHere: 0,
    problems: [],
  };
}

async function readCodebook(study: string): Promise<Codebook> {
  return codebookVersion(await readBodies(study, codebookKind));
}
