import { group } from "d3-array";
import { derivedId, naturalKey } from "./ids";
import type { Change } from "./record-kind";
import type { Clip } from "./records/clip";
import { type Identity, identityKind } from "./records/identity";
import { type Look, lookKind } from "./records/look";
import { newParticipant, type Participant, participantKind } from "./records/participant";
import { type Footage, newTrial, type Trial, trialKind } from "./records/trial";

/** What a name pattern, a table, Lookit or the user says about one participant and, mostly, one of their trials. */
export interface TrialRow {
  /** A study code, or a name that `codeFor` turns into one. */
  participant: string;
  consent?: Participant["consent"];
  participantAttributes?: Record<string, string>;
  trial: RowTrial | null;
}

export interface RowTrial {
  name: string;
  /** `missing`: recorded, but not here. `any`: whatever the participant's trials of this name have. */
  footage: Footage | "missing" | "any";
  feedbackMs?: number;
  attributes?: Record<string, string>;
  exclusion?: string;
}

/** The study as it stands. */
export interface TrialStock {
  study: string;
  clips: readonly Clip[];
  participants: readonly Participant[];
  identities: readonly Identity[];
  trials: readonly Trial[];
  looks: readonly Look[];
  /** Ids of the trials on which someone has worked. */
  begun: ReadonlySet<string>;
}

export interface Placement {
  changes: Change[];
  /** The new participant of each trial that changes hands. Its other records must follow: see `followTrials`. */
  moved: Map<string, string>;
}

export const RECUT = "Replaced by another cut";

export function wholeClip({ fingerprint, durationMs }: Clip): Footage {
  return { clip: fingerprint, startMs: 0, endMs: durationMs };
}

/** "P01", "sub-007" and "1023" are study codes. "emma4" may be a name, and "20190304" a birthdate. */
export function looksLikeCode(text: string): boolean {
  return /^(\p{L}{0,2}|sub|subj|subject|child|participant|ppt|pid)[-_ ]?\d{1,5}\p{L}?$/iu.test(text.trim());
}

/** A function from what the lab's files call a child to their study code. Someone already in the study keeps theirs. */
export function studyCodes(
  { study, participants, identities }: Pick<TrialStock, "study" | "participants" | "identities">,
  derive: boolean,
): (text: string) => string {
  const codes = new Map(participants.map(({ id, code }) => [id, code]));
  const named = new Map(
    identities.map(({ name, participant }) => [naturalKey(name), codes.get(participant)]),
  );
  return (text) => {
    const key = naturalKey(text);
    const derived = `C-${derivedId("child", study, key).slice(0, 8).toUpperCase()}`;
    return (
      codes.get(key) ?? named.get(key) ?? codes.get(naturalKey(derived)) ?? (derive ? derived : text.trim())
    );
  };
}

/** The records that put these rows into the study. Placing the same rows again changes nothing. */
export function placeRows(rows: readonly TrialRow[], stock: TrialStock, derive: boolean): Placement {
  const codeFor = studyCodes(stock, derive);
  const participants = new Map(stock.participants.map((participant) => [participant.id, participant]));
  const changes: Change[] = [];
  const placed: [participant: string, trial: RowTrial][] = [];
  for (const [text, theirRows] of group(rows, (row) => row.participant)) {
    const fresh = newParticipant(codeFor(text));
    const before = participants.get(fresh.id);
    const participant = theirRows.reduce(updateParticipant, before ?? fresh);
    participants.set(participant.id, participant);
    changes.push(participantKind.put(participant));
    if (
      participant.id !== naturalKey(text) &&
      !stock.identities.some((it) => it.participant === participant.id)
    ) {
      changes.push(identityKind.put({ participant: participant.id, name: text, login: "" }));
    }
    for (const { trial } of theirRows) if (trial) placed.push([participant.id, trial]);
  }

  const { trials, moved } = updateTrials(placed, stock);
  const replaced = replacedTrials(trials, stock);
  return {
    moved,
    changes: [
      ...changes,
      ...[...trials.values()].map((trial) => trialKind.put(trial)),
      ...replaced.map((trial) =>
        stock.begun.has(trial.id)
          ? trialKind.put({ ...trial, exclusion: trial.exclusion ?? RECUT })
          : trialKind.remove(trial),
      ),
      ...inheritedLooks(trials, stock).map((look) => lookKind.put(look)),
    ],
  };
}

function updateParticipant(participant: Participant, row: TrialRow): Participant {
  return {
    ...participant,
    // Only a lead's own hand gives consent back.
    consent: participant.consent === "none" ? "none" : (row.consent ?? participant.consent),
    attributes: { ...participant.attributes, ...row.participantAttributes },
  };
}

function slotOf({ participant, name }: Pick<Trial, "participant" | "name">): string {
  return `${participant}\n${naturalKey(name)}`;
}

function updateTrials(
  placed: readonly [string, RowTrial][],
  stock: TrialStock,
): { trials: Map<string, Trial>; moved: Placement["moved"] } {
  const byId = new Map(stock.trials.map((trial) => [trial.id, trial]));
  const bySlot = group(stock.trials, slotOf);
  const filled = new Set(
    placed
      .filter(([, row]) => typeof row.footage !== "string")
      .map(([participant, { name }]) => slotOf({ participant, name })),
  );
  const trials = new Map<string, Trial>();
  const moved = new Map<string, string>();
  for (const [participant, row] of placed) {
    const { name, footage } = row;
    const slot = slotOf({ participant, name });
    const inSlot = bySlot.get(slot) ?? [];
    if (footage === "any" && filled.has(slot)) continue;
    const fresh = newTrial(participant, name, typeof footage === "string" ? null : footage);
    const awaited = inSlot.find((trial) => !trial.footage);
    const targets =
      footage === "any" && inSlot.length > 0
        ? inSlot
        : [byId.get(fresh.id) ?? { ...(awaited ?? fresh), id: fresh.id, footage: fresh.footage }];
    for (const target of targets) {
      if (target.participant !== participant) moved.set(target.id, participant);
      trials.set(target.id, {
        ...target,
        participant,
        name,
        feedbackMs: row.feedbackMs ?? target.feedbackMs,
        attributes: { ...target.attributes, ...row.attributes },
        exclusion: row.exclusion ?? target.exclusion,
      });
    }
  }
  return { trials, moved };
}

/** The stand-in for a video that has now come, a recording that is now cut up, and an earlier cut of the same trial. */
function replacedTrials(trials: ReadonlyMap<string, Trial>, stock: TrialStock): Trial[] {
  const known = new Set(stock.trials.map(({ id }) => id));
  const arrived = [...trials.values()].filter(({ id, footage }) => footage && !known.has(id));
  const bySlot = group(arrived, slotOf);
  const cut = new Set(arrived.map(({ footage }) => footage?.clip));
  const lengths = new Map(stock.clips.map((clip) => [clip.fingerprint, clip.durationMs]));
  return stock.trials.filter((old) => {
    const { footage } = old;
    if (trials.has(old.id)) return false;
    if (!footage) return bySlot.has(slotOf(old));
    const isWhole = footage.startMs === 0 && footage.endMs === lengths.get(footage.clip);
    return (
      (isWhole && cut.has(footage.clip)) ||
      bySlot.get(slotOf(old))?.some((it) => it.footage?.clip === footage.clip)
    );
  });
}

/** Whoever has looked at some footage has looked at every trial cut from it later. */
function inheritedLooks(trials: ReadonlyMap<string, Trial>, stock: TrialStock): Look[] {
  if (stock.looks.length === 0) return [];
  const known = new Set(stock.trials.map(({ id }) => id));
  const recordings = stock.clips.map((clip) => newTrial("", "whole", wholeClip(clip)));
  const footageOf = new Map([...recordings, ...stock.trials].map(({ id, footage }) => [id, footage]));
  const looksAt = group(stock.looks, (look) => footageOf.get(look.trial)?.clip);
  return [...trials.values()].flatMap(({ id, participant, footage }) => {
    if (!footage || known.has(id)) return [];
    return (looksAt.get(footage.clip) ?? []).flatMap((look): Look[] => {
      const seen = footageOf.get(look.trial);
      const overlaps = seen && seen.startMs < footage.endMs && footage.startMs < seen.endMs;
      return overlaps ? [{ coder: look.coder, trial: id, participant, unblinded: ["muted", "unmuted"] }] : [];
    });
  });
}
