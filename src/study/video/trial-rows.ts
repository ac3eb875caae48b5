import { group } from "d3-array";
import { derivedCode, isDerivedCode, knownCodes } from "../child-codes";
import { naturalKey } from "../ids";
import type { Change } from "../record-kind";
import type { Clip } from "../records/clip";
import { type Identity, identityKind } from "../records/identity";
import { type Look, lookKind } from "../records/look";
import { CONSENT_LEVELS, newParticipant, type Participant, participantKind } from "../records/participant";
import { type Footage, newTrial, type Trial, trialKind } from "../records/trial";

/** What a name pattern, a table, Lookit or the user says about one participant and, mostly, one of their trials. */
export interface TrialRow {
  /** A study code, or a name that stands for one. */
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

/** `fileName` is empty on a device that was never given the name. */
export type NamedClip = Clip & { fileName: string };

/** The study as it stands. */
export interface TrialStock {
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
  /** The new participant of each trial that changes hands. Its other records must follow it. */
  moved: Map<string, string>;
}

const RECUT = "Replaced by another cut";

export function wholeClip({ fingerprint, durationMs }: Clip): Footage {
  return { clip: fingerprint, startMs: 0, endMs: durationMs };
}

/** The id that the whole clip has, or would have, as a trial. A look at an uncut recording is filed under it. */
export function recordingId(clip: Clip): string {
  return newTrial("", "", wholeClip(clip)).id;
}

/**
 * The records that put these rows into the study. Placing the same rows again changes nothing. With a salt, a new
 * participant gets a derived code, and what the rows call them stays private.
 */
export function placeRows(rows: readonly TrialRow[], stock: TrialStock, salt: string | null): Placement {
  const codes = knownCodes(stock.participants, stock.identities);
  const participants = new Map(stock.participants.map((participant) => [participant.id, participant]));
  const named = new Set(stock.identities.map(({ participant }) => participant));
  const ownerOf = new Map(
    stock.trials.map(({ footage, participant }) => [footage?.clip, participants.get(participant)]),
  );
  // Names stay on the device that imported them. On another, a child is recognised by their footage.
  const codeByFootage = (theirRows: TrialRow[]): string | undefined =>
    theirRows
      .map(({ trial }) => (typeof trial?.footage === "object" ? ownerOf.get(trial.footage.clip) : undefined))
      .find((owner) => owner && isDerivedCode(owner.code) && !named.has(owner.id))?.code;

  const changes: Change[] = [];
  const placed: [participant: string, trial: RowTrial][] = [];
  for (const [key, theirRows] of group(rows, (row) => naturalKey(row.participant))) {
    const text = theirRows[0]?.participant ?? key;
    const fresh = newParticipant(
      codes.get(key) ?? (salt === null ? text : (codeByFootage(theirRows) ?? derivedCode(salt, key))),
    );
    const participant = theirRows.reduce(updateParticipant, participants.get(fresh.id) ?? fresh);
    participants.set(participant.id, participant);
    changes.push(participantKind.put(participant));
    if (!codes.has(key) && salt !== null) {
      changes.push(identityKind.put({ participant: participant.id, name: text, login: "" }));
      named.add(participant.id);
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

function updateParticipant(
  participant: Participant,
  { consent, participantAttributes }: TrialRow,
): Participant {
  const updated = { ...participant, attributes: { ...participant.attributes, ...participantAttributes } };
  if (!consent) return updated;
  // Only a lead's own hand widens consent: the file may be an old one, or hold just one of a child's visits.
  const standing =
    participant.consentStated || participant.consent === "none" ? participant.consent : consent;
  const narrower = CONSENT_LEVELS.find((level) => level === standing || level === consent) ?? consent;
  return { ...updated, consent: narrower, consentStated: true };
}

function slotOf({ participant, name }: Pick<Trial, "participant" | "name">): string {
  return `${participant}\n${naturalKey(name)}`;
}

/** Not its id, which a trial keeps when its video is replaced. */
function identityOf({ id, footage }: Trial): string {
  return footage ? `${footage.clip}/${footage.startMs}/${footage.endMs}` : id;
}

function updateTrials(
  placed: readonly [string, RowTrial][],
  stock: TrialStock,
): { trials: Map<string, Trial>; moved: Placement["moved"] } {
  const byIdentity = new Map(stock.trials.map((trial) => [identityOf(trial), trial]));
  const bySlot = group(stock.trials, slotOf);
  const filled = new Set(
    placed
      .filter(([, row]) => typeof row.footage !== "string")
      .map(([participant, { name }]) => slotOf({ participant, name })),
  );
  const isWhole = wholeClipTest(stock);
  const inUse = new Set(stock.trials.map(({ footage }) => footage?.clip));
  const trials = new Map<string, Trial>();
  const moved = new Map<string, string>();
  for (const [participant, row] of placed) {
    const { name, footage } = row;
    const slot = slotOf({ participant, name });
    const inSlot = bySlot.get(slot) ?? [];
    if (footage === "any" && filled.has(slot)) continue;
    const fresh = newTrial(participant, name, typeof footage === "string" ? null : footage);
    const before = byIdentity.get(identityOf(fresh));
    // A list of recordings, read again, does not undo their cutting.
    const isCutUp = fresh.footage && isWhole(fresh.footage) && inUse.has(fresh.footage.clip);
    if (isCutUp && (!before || before.exclusion === RECUT)) continue;
    const awaited = inSlot.find((trial) => !trial.footage);
    const targets =
      footage === "any" && inSlot.length > 0
        ? inSlot
        : [before ?? { ...(awaited ?? fresh), id: fresh.id, footage: fresh.footage }];
    for (const target of targets) {
      if (target.participant !== participant) moved.set(target.id, participant);
      trials.set(target.id, {
        ...target,
        participant,
        name,
        feedbackMs: row.feedbackMs ?? target.feedbackMs,
        attributes: { ...target.attributes, ...row.attributes },
        exclusion:
          row.exclusion ?? (target === before && target.exclusion === RECUT ? null : target.exclusion),
      });
    }
  }
  return { trials, moved };
}

/** The stand-in for a video that has now come, a recording that is now cut up, and an earlier cut of the same trial. */
function replacedTrials(trials: ReadonlyMap<string, Trial>, stock: TrialStock): Trial[] {
  const known = new Set(stock.trials.filter(({ exclusion }) => exclusion !== RECUT).map(({ id }) => id));
  const arrived = [...trials.values()].filter(({ id, footage }) => footage && !known.has(id));
  const bySlot = group(arrived, slotOf);
  const cut = new Set(arrived.map(({ footage }) => footage?.clip));
  const isWhole = wholeClipTest(stock);
  return stock.trials.filter((old) => {
    const { footage } = old;
    if (trials.has(old.id)) return false;
    if (!footage) return bySlot.has(slotOf(old));

    return (
      (isWhole(footage) && cut.has(footage.clip)) ||
      bySlot.get(slotOf(old))?.some((it) => it.footage?.clip === footage.clip)
    );
  });
}

function wholeClipTest({ clips }: TrialStock): (footage: Footage) => boolean {
  const lengths = new Map(clips.map((clip) => [clip.fingerprint, clip.durationMs]));
  return ({ clip, startMs, endMs }) => startMs === 0 && endMs === lengths.get(clip);
}

/** Whoever has looked at some footage has looked at every trial cut from it later. */
function inheritedLooks(trials: ReadonlyMap<string, Trial>, stock: TrialStock): Look[] {
  if (stock.looks.length === 0) return [];
  const known = new Set(stock.trials.map(({ id }) => id));
  const recordings = stock.clips.map((clip) => ({ id: recordingId(clip), footage: wholeClip(clip) }));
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
