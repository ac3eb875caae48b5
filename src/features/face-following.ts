import { cross, greatest, least, max, maxIndex, mean, median, range, sort } from "d3-array";
import type { FaceChoice, Place } from "../study/records/face-choice";
import type { Person } from "../study/records/features";
import { type Face, faceView } from "./face";
import { STEP_MS } from "./sequence";
import type { Size, View } from "./view";

export interface Following {
  /** For each step, the followed person's face, or null. */
  faces: (Face | null)[];
  people: Person[];
  /** Quarter turns, in radians, that bring a clip filmed on its side upright. */
  turn: number;
}

type Track = (Face | null)[];
/** In shares of the frame. A place that the user has shown has no size. */
type Seat = Place & { size?: number };

/** A face seen more briefly than this is taken for a slip of the detector, and is not offered as a person. */
const FEWEST_STEPS = 3;
/** A face this many times as tall as one straight above it is no child on a lap, but a picture on a shirt. */
const PRINT_SIZE = 1.35;
/** Such a picture keeps its size, so a face this many times larger or smaller in its place is somebody's own. */
const PRINT_CHANGE = 1.25;

/**
 * Links each step's faces into people, and follows one: the chosen one, or else the lowest in the picture, as a child on
 * a lap is. While they are hidden, nobody else's face stands in.
 */
export function followFace(steps: readonly Face[][], frame: Size, choice: FaceChoice | null): Following {
  const seatOf = (face: Face): Required<Seat> => {
    const { x, y, height } = faceView(face);
    return { x: x / frame.width, y: y / frame.height, size: height / frame.height };
  };
  const tracks = link(steps, seatOf, choice ? [choice.chosen, ...choice.others] : []);
  const seen = tracks.flatMap((track) => {
    const views = track.flatMap((face, step) => (face ? [{ ...faceView(face), face, step }] : []));
    // People are told apart by where they are when seen together.
    const inCompany = views.filter(({ step }) => steps[step]!.length > 1);
    const telling = inCompany.length > 0 ? inCompany : views;
    const usual = { x: median(telling, ({ x }) => x)!, y: median(telling, ({ y }) => y)! };
    const typical = least(telling, (view) => apart(view, usual));
    return typical ? [{ track, typical, place: seatOf(typical.face), count: views.length }] : [];
  });
  const longest = max(seen, ({ count }) => count) ?? 0;
  const turn = quarterTurn(greatest(seen, ({ count }) => count)?.typical.radians ?? 0);
  const isPrint = (track: Track): boolean =>
    seen.some((wearer) => {
      const votes = wearer.track.flatMap((face, step) =>
        face && track[step] ? Number(isPrintOn(faceView(face), faceView(track[step]))) : [],
      );
      return wearer.count >= longest / 2 && (mean(votes) ?? 0) > 0.5;
    });
  const isChosen = (place: Place): boolean =>
    choice!.others.every((other) => apart(place, choice!.chosen) <= apart(place, other));
  const followed = choice
    ? least(
        seen.filter(({ place }) => isChosen(place)),
        ({ place }) => apart(place, choice.chosen),
      )
    : greatest(
        seen.filter(({ count, track }) => count >= longest / 4 && !isPrint(track)),
        ({ typical }) => depth(typical, turn),
      );
  return {
    faces: followed?.track ?? steps.map(() => null),
    people: sort(seen, ({ place }) => place.x)
      .filter((person) => person === followed || person.count >= FEWEST_STEPS)
      .map((person) => ({
        ...person.place,
        atMs: person.typical.step * STEP_MS,
        isFollowed: person === followed,
      })),
    turn,
  };
}

/**
 * Starts from the step with most faces, where everyone is told apart, and works outwards in both directions. Where the
 * user has shown more people than any step has, it starts from their places instead.
 */
function link(steps: readonly Face[][], seatOf: (face: Face) => Seat, known: Place[]): Track[] {
  const fullest = maxIndex(steps, (faces) => faces.length);
  const together = steps[fullest] ?? [];
  const isShown = known.length > together.length;
  const start = isShown ? 0 : fullest;
  const seats: Seat[] = isShown ? known : together.map(seatOf);
  const chosen = known[0] && least(seats, (seat) => apart(seat, known[0]!));
  const views = isShown ? [] : together.map(faceView);
  const prints = views.map((view, at) => seats[at] !== chosen && views.some((it) => isPrintOn(it, view)));
  const tracks = seats.map((): Track => steps.map(() => null));
  for (const order of [range(start, steps.length), range(start - 1, -1, -1)]) {
    const last = [...seats];
    for (const step of order) {
      const waiting = new Set(steps[step]);
      const pairs = cross(range(seats.length), waiting).filter(
        ([seat, face]) => !prints[seat] || sizeRatio(last[seat]!, seatOf(face)) < PRINT_CHANGE,
      );
      for (const [person, face] of sort(pairs, ([seat, each]) => unlikeness(last[seat]!, seatOf(each)))) {
        if (tracks[person]![step] || !waiting.delete(face)) continue;
        tracks[person]![step] = face;
        last[person] = seatOf(face);
      }
    }
  }
  return tracks;
}

function isPrintOn(wearer: View, view: View): boolean {
  const turn = quarterTurn(wearer.radians);
  const isStraightBelow = depth(view, turn) - depth(wearer, turn) > 0.9 * apart(view, wearer);
  return isStraightBelow && view.height > PRINT_SIZE * wearer.height;
}

/** How far down the upright picture a place is. */
function depth({ x, y }: Place, turn: number): number {
  return y * Math.cos(turn) - x * Math.sin(turn);
}

function unlikeness(a: Seat, b: Seat): number {
  return apart(a, b) + (a.size && b.size ? Math.abs(a.size - b.size) : 0);
}

function sizeRatio(a: Seat, b: Seat): number {
  return Math.max(a.size! / b.size!, b.size! / a.size!);
}

function apart(a: Place, b: Place): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** Nobody holds their head at 60 degrees through a clip, but a child may lean past 45. */
function quarterTurn(radians: number): number {
  return Math.abs(radians) < Math.PI / 3 ? 0 : (Math.round(radians / (Math.PI / 2)) * Math.PI) / 2;
}
