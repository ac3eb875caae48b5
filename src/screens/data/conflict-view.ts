import { readConflicts } from "../../store/conflicts";
import { readBodies } from "../../store/reads";
import { codebookKind } from "../../study/records/codebook";
import { coderKind } from "../../study/records/coder";
import { participantKind } from "../../study/records/participant";
import { schemeKind } from "../../study/records/scheme";
import { classKind } from "../../study/records/school-class";
import { trialKind } from "../../study/records/trial";
import type { Revision } from "../../study/revision";
import { capitalised } from "../../ui/wording";
import { type ConflictField, differingFields, inWords } from "./conflict-fields";

export interface ConflictView {
  heads: Revision[];
  title: string;
  authors: string[];
  fields: ConflictField[];
  /** The coder whose own work this is, if it is one person's. */
  owner: string | null;
  /** The trial that it tells about. */
  trial: { id: string; participant: string; name?: string } | null;
}

/** A study's conflicts, with every id put in words. */
export async function readConflictViews(study: string): Promise<ConflictView[]> {
  const conflicts = await readConflicts(study);
  if (conflicts.length === 0) return [];
  const named = [
    ...(await readBodies(study, coderKind)),
    ...(await readBodies(study, classKind)),
    ...(await readBodies(study, participantKind)).map(({ id, code }) => ({ id, name: code })),
    ...(await readBodies(study, schemeKind)).flatMap(({ dimensions }) =>
      dimensions.flatMap((each) => [each, ...each.codes]),
    ),
    ...(await readBodies(study, codebookKind)).flatMap(({ cues, label }) => [...cues, ...label.levels]),
  ];
  const names = new Map(named.map(({ id, name }) => [id, name]));
  const trialNames = new Map((await readBodies(study, trialKind)).map(({ id, name }) => [id, name]));
  return conflicts.map((heads) => view(heads, (id) => names.get(id) ?? id, trialNames));
}

function view(
  heads: Revision[],
  nameOf: (id: string) => string,
  trialNames: Map<string, string>,
): ConflictView {
  const { kind, participant, author } = heads[0] as Revision;
  const bodies = heads.map(({ body }) => body);
  const { id, coder, trial, number, pass } = (bodies.find((body) => body !== null) ?? {}) as Partial<
    Record<"id" | "coder" | "trial" | "pass", string> & { number: number }
  >;
  const trialId = kind === "trial" ? id : trial;
  const isOneAuthor = heads.every((head) => head.author === author);
  const title = [
    inWords(kind),
    number,
    participant && `${kind === participantKind.name ? "" : "of "}${nameOf(participant)}`,
    coder && `by ${nameOf(coder)}`,
    pass && `(${pass} pass)`,
  ];
  return {
    heads,
    title: capitalised(title.filter(Boolean).join(" ")),
    authors: heads.map((head) => nameOf(head.author ?? "Unknown")),
    fields: differingFields(bodies, nameOf),
    owner: isOneAuthor && (coder === author || kind === "observation") ? author : null,
    trial: trialId && participant ? { id: trialId, participant, name: trialNames.get(trialId) } : null,
  };
}
