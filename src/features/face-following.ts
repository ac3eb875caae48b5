import { cross, greatest, least, max, maxIndex, median, range, sort } from "d3-array";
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

/** A face seen more briefly than this is taken for a slip of the detector, and is not offered as a person. */
const FEWEST_STEPS = 3;
/** A face this many times as tall as one straight above it is no child on a lap, but a picture on a shirt. */
const PRINT_SIZE = 1.35;

/**
 * Links each step's faces into people, and follows one: the chosen one, or else the lowest in the picture, as a child on
 * a lap is. While they are hidden, nobody else's face stands in.
 */
export function followFace(steps: readonly Face[][], frame: Size, choice: FaceChoice | null): Following {
  const placeOf = (face: Face): Place => {
    const { x, y } = faceView(face);
    return { x: x / frame.width, y: y / frame.height };
  };
  const tracks = link(steps, placeOf, choice ? [choice.chosen, ...choice.others] : []);
  const seen = tracks.flatMap((track) => {
    const views = track.flatMap((face, step) => (face ? [{ ...faceView(face), face, step }] : []));
    const usual = { x: median(views, ({ x }) => x)!, y: median(views, ({ y }) => y)! };
    const typical = least(views, (view) => apart(view, usual));
    return typical ? [{ track, typical, place: placeOf(typical.face), count: views.length }] : [];
  });
  const longest = max(seen, ({ count }) => count) ?? 0;
  const turn = quarterTurn(greatest(seen, ({ count }) => count)?.typical.radians ?? 0);
  const depth = ({ x, y }: Place): number => y * Math.cos(turn) - x * Math.sin(turn);
  const isPrint = (view: View): boolean =>
    seen.some(({ typical, count }) => {
      const isStraightAbove = depth(view) - depth(typical) > 0.9 * apart(view, typical);
      return count >= longest / 2 && isStraightAbove && view.height > PRINT_SIZE * typical.height;
    });
  const isChosen = (place: Place): boolean =>
    choice!.others.every((other) => apart(place, choice!.chosen) <= apart(place, other));
  const followed = choice
    ? least(
        seen.filter(({ place }) => isChosen(place)),
        ({ place }) => apart(place, choice.chosen),
      )
    : greatest(
        seen.filter(({ count, typical }) => count >= longest / 4 && !isPrint(typical)),
        ({ typical }) => depth(typical),
      );
  return {
    faces: followed?.track ?? steps.map(() => null),
    people: sort(seen, ({ place }) => place.x)
      .filter((person) => person === followed || person.count >= FEWEST_STEPS)
      .map((person) => ({
        ...person.place,
        size: person.typical.height / frame.height,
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
function link(steps: readonly Face[][], placeOf: (face: Face) => Place, known: Place[]): Track[] {
  const fullest = maxIndex(steps, (faces) => faces.length);
  const together = steps[fullest]?.map(placeOf) ?? [];
  const [start, seats] = known.length > together.length ? [0, known] : [fullest, together];
  const tracks = seats.map((): Track => steps.map(() => null));
  for (const order of [range(start, steps.length), range(start - 1, -1, -1)]) {
    const last = [...seats];
    for (const step of order) {
      const waiting = new Set(steps[step]);
      const pairs = cross(range(seats.length), waiting);
      for (const [person, face] of sort(pairs, ([seat, each]) => apart(last[seat]!, placeOf(each)))) {
        if (tracks[person]![step] || !waiting.delete(face)) continue;
        tracks[person]![step] = face;
        last[person] = placeOf(face);
      }
    }
  }
  return tracks;
}

function apart(a: Place, b: Place): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** Nobody holds their head at 60 degrees through a clip, but a child may lean past 45. */
function quarterTurn(radians: number): number {
  return Math.abs(radians) < Math.PI / 3 ? 0 : (Math.round(radians / (Math.PI / 2)) * Math.PI) / 2;
}
