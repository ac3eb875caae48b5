import { group, min } from "d3-array";
import { aliasKey } from "../exchange/import-people";
import { naturalKey } from "../ids";
import { withoutPointZero } from "../point-zero";
import type { Identity } from "../records/identity";
import type { Lesson } from "../records/lesson";
import type { Participant } from "../records/participant";
import type { Seat } from "../records/seat";
import { correctedMs } from "./clock-offset";
import type { Log, LogMatch } from "./log-import";

/** When each class met, and who is in it. */
export interface Timetable {
  lessons: readonly Lesson[];
  seats: readonly Seat[];
}

/** Wide enough that a log whose clock is an hour out, and is put right after its import, keeps its events. */
const NEAR_LESSON_MS = 2 * 3_600_000;

/**
 * Whose each id's events are. Where study codes share a login, as those of a child in two classes do, each event goes to
 * the code whose class had the nearest lesson. Such an id has a match for each code, and one for what is left.
 */
export function matchLog(
  { byId }: Log,
  { participants, identities }: { participants: readonly Participant[]; identities: readonly Identity[] },
  timetable: Timetable = { lessons: [], seats: [] },
): LogMatch[] {
  const find = candidateFinder(participants, identities);
  const logins = new Map(identities.map(({ participant, login }) => [participant, naturalKey(login)]));
  return [...byId].flatMap(([id, { timesMs }]): LogMatch[] => {
    const found = find(id);
    if (found.length === 1) return [{ id, rows: timesMs.length, participant: found[0]! }];
    const [login, ...otherLogins] = new Set(found.map((each) => logins.get(each.id)));
    if (!login || otherLogins.length > 0) return [{ id, rows: timesMs.length, participant: null }];
    const attendee = attendeeFinder(found, timetable);
    return Array.from(
      group(timesMs.keys(), (event) => attendee(timesMs[event]!)),
      ([participant, events]) => ({ id, rows: events.length, participant, events }),
    );
  });
}

/** Returns a function that finds whom a file's id means. A word that fits two students equally well matches neither. */
export function loginMatcher(
  participants: readonly Participant[],
  identities: readonly Identity[],
): (id: string) => Participant | null {
  const find = candidateFinder(participants, identities);
  return (id) => (find(id).length === 1 ? find(id)[0]! : null);
}

/** Finds which of these was in class at a time. Null where none was, or two were. */
function attendeeFinder(
  candidates: readonly Participant[],
  { lessons, seats }: Timetable,
): (timeMs: number) => Participant | null {
  const timed = lessons.filter(({ imported }) => !imported || (imported.isDated && imported.isTimed));
  const spans = candidates.map(({ id }) => {
    const classes = new Set(
      seats.filter(({ participant }) => participant === id).map(({ classId }) => classId),
    );
    return timed
      .filter(({ classId }) => classes.has(classId))
      .map((lesson) => ({
        fromMs: correctedMs(lesson, lesson.started),
        toMs: correctedMs(lesson, lesson.ended ?? lesson.started),
      }));
  });
  // What was done outside a lesson could be the doing of the one without consent.
  const reachMs = candidates.some(({ consent }) => consent === "none") ? 0 : NEAR_LESSON_MS;
  return (timeMs) => {
    const gapsMs = spans.map(
      (own) => min(own, ({ fromMs, toMs }) => Math.max(0, fromMs - timeMs, timeMs - toMs)) ?? Infinity,
    );
    const leastMs = Math.min(...gapsMs);
    const nearest = gapsMs.indexOf(leastMs);
    return leastMs <= reachMs && nearest === gapsMs.lastIndexOf(leastMs) ? candidates[nearest]! : null;
  };
}

/** Finds all whom an id fits: by login, else study code, else name, else the part of an e-mail address before the @. */
function candidateFinder(
  participants: readonly Participant[],
  identities: readonly Identity[],
): (id: string) => Participant[] {
  const byId = new Map(participants.map((participant) => [participant.id, participant]));
  const rule = (key: (word: string) => string, words: (readonly [participant: string, word: string])[]) => {
    const found = group(
      words.filter(([id, word]) => word && byId.has(id)),
      ([, word]) => key(word),
    );
    return (word: string): Participant[] | undefined => found.get(key(word))?.map(([id]) => byId.get(id)!);
  };
  const logins = identities.map(({ participant, login }) => [participant, login] as const);
  const rules = [
    rule(naturalKey, logins),
    rule(
      naturalKey,
      participants.map(({ id, code }) => [id, code]),
    ),
    rule(aliasKey, logins),
    rule(
      aliasKey,
      identities.map(({ participant, name }) => [participant, name]),
    ),
    rule((word) => naturalKey(word).split("@")[0]!, logins),
  ];
  return (id) =>
    rules.map((find) => find(id) ?? find(withoutPointZero(id))).find((found) => found !== undefined) ?? [];
}
