import { readConflicts } from "../../store/conflicts";
import { readBodies } from "../../store/reads";
import { codebookKind } from "../../study/records/codebook";
import { coderKind } from "../../study/records/coder";
import { participantKind } from "../../study/records/participant";
import { schemeKind } from "../../study/records/scheme";
import { classKind } from "../../study/records/school-class";
import type { Revision } from "../../study/revision";

export interface ConflictView {
  heads: Revision[];
  title: string;
  authors: string[];
  /** Only the fields that differ, with a value for each head. */
  fields: { name: string; values: string[] }[];
  /** The coder whose own work this is, if it is one person's. */
  owner: string | null;
  /** The trial that it tells about. */
  trial: { id: string; participant: string } | null;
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
  return conflicts.map((heads) => view(heads, (id) => names.get(id) ?? id));
}

function view(heads: Revision[], nameOf: (id: string) => string): ConflictView {
  const { kind, participant, body, author } = heads[0] as Revision;
  const { id, coder, trial, number, pass } = body as Partial<
    Record<"id" | "coder" | "trial" | "pass", string> & { number: number }
  >;
  const flat = heads.map(
    (head) => new Map(head.body === null ? [["record", "deleted"]] : flatten(head.body, [], nameOf)),
  );
  const fields = [...new Set(flat.flatMap((fieldsOfHead) => [...fieldsOfHead.keys()]))]
    .map((name) => ({ name, values: flat.map((each) => each.get(name) ?? "") }))
    .filter(({ values }) => new Set(values).size > 1);
  const trialId = kind === "trial" ? id : trial;
  const isOneAuthor = heads.every((head) => head.author === author);
  return {
    heads,
    title: [
      inWords(kind),
      number,
      participant && `of ${nameOf(participant)}`,
      coder && `by ${nameOf(coder)}`,
      pass && `(${pass} pass)`,
    ]
      .filter(Boolean)
      .join(" ")
      .replace(/^./, (letter) => letter.toUpperCase()),
    authors: heads.map((head) => nameOf(head.author ?? "Unknown")),
    fields,
    owner: isOneAuthor && (coder === author || kind === "observation") ? author : null,
    trial: trialId && participant ? { id: trialId, participant } : null,
  };
}

function flatten(value: unknown, path: string[], nameOf: (id: string) => string): [string, string][] {
  if (typeof value === "object" && value !== null) {
    return Object.entries(value).flatMap(([key, child]) => {
      const part = Array.isArray(value)
        ? String(Number(key) + 1)
        : nameOf(key) === key
          ? inWords(key)
          : nameOf(key);
      return flatten(child, [...path, part], nameOf);
    });
  }
  return [
    [path.join(" › "), typeof value === "string" ? nameOf(value).slice(0, 300) : JSON.stringify(value)],
  ];
}

function inWords(name: string): string {
  return name.replaceAll(/(?<=[a-z])(?=[A-Z])|-/g, " ").toLowerCase();
}
