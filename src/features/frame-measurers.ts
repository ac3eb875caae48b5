import { measureHands, measureShoulders, type Shoulders } from "./body-measures";
import { faceLines, handLines, packDrawing } from "./drawing";
import type { Face } from "./face";
import { measureFace } from "./face-measures";
import { faceSearch, type FaceSearch } from "./face-search";
import { FaceTexture } from "./face-texture";
import { midpoint, type Point } from "./geometry";
import type { Tracker } from "./tracker";
import type { Size } from "./view";

// Files and the camera both feed these, a frame at a time. A step may be settled only by the frame after it, so `add`
// returns the step before the one given, whose frame must still be intact. Adding null gives the last.

/** The landmark models look at crops of about 200 pixels, so a larger frame only costs time. */
export const LONGEST_SIDE = 640;

/** Whom to measure in a frame, and who else is there. */
export interface Sighting {
  frame: OffscreenCanvas;
  face: Face;
  others: Face[];
  turn: number;
}

export interface MeasuredStep {
  measures: Record<string, number>;
  drawing: Int16Array;
}

export type BodyStep = MeasuredStep & { face: Face; descriptor: Float32Array };

/** Finds everyone's face. */
export class FaceFinder {
  /** Null until it has been shown a frame. */
  size: Size | null = null;
  readonly #tracker: Tracker;
  #search: FaceSearch<Face> | undefined;

  constructor(tracker: Tracker) {
    this.#tracker = tracker;
  }

  find(frame: OffscreenCanvas): Promise<Face[]> {
    this.size ??= { width: frame.width, height: frame.height };
    this.#search ??= faceSearch(this.size);
    return this.#search((view, isCloseUp) => this.#tracker.faces(frame, view, isCloseUp));
  }
}

/** The face, its skin and the shoulders. Those move slowly, so they are looked for at every other step and interpolated. */
export class BodyMeasurer {
  readonly #tracker: Tracker;
  readonly #texture = new FaceTexture();
  #last: (Sighting & { isSkipped: boolean }) | null = null;
  /** At the latest step that was not skipped. */
  #shoulders: Shoulders | null = null;

  constructor(tracker: Tracker) {
    this.#tracker = tracker;
  }

  async add(sighting: Sighting | null): Promise<BodyStep | null> {
    const [last, before] = [this.#last, this.#shoulders];
    const isSkipped = last !== null && !last.isSkipped;
    this.#last = sighting && { ...sighting, isSkipped };
    if (sighting && !isSkipped) this.#shoulders = await this.#look(sighting);
    if (!last) return null;
    if (!last.isSkipped) return this.#measure(last, before);
    return this.#measure(last, sighting ? between(before, this.#shoulders) : await this.#look(last));
  }

  #look({ frame, face, turn, others }: Sighting): Promise<Shoulders | null> {
    return this.#tracker.shoulders(frame, face, turn, others);
  }

  #measure({ frame, face, turn }: Sighting, shoulders: Shoulders | null): BodyStep {
    const browFurrow = this.#texture.furrow(frame, face);
    return {
      face,
      measures: { ...measureFace(face, turn), ...measureShoulders(face, shoulders, turn), browFurrow },
      drawing: packDrawing([...faceLines(face), ...(shoulders ? [shoulders] : [])], frame),
      descriptor: this.#texture.descriptor(frame, face),
    };
  }
}

/** While there is no hand, every other step is skipped, and is looked at after all if the next has a hand or no face. */
export class HandMeasurer {
  readonly #tracker: Tracker;
  /** `hands` is null where it was skipped. */
  #last: (Sighting & { hands: Point[][] | null }) | null = null;
  #hasHand = false;

  constructor(tracker: Tracker) {
    this.#tracker = tracker;
  }

  /** There is no hand to follow, and no skipped step that may have one. */
  get isIdle(): boolean {
    return !this.#hasHand && this.#last?.hands !== null;
  }

  async add(sighting: Sighting | null): Promise<MeasuredStep | null> {
    const last = this.#last;
    const hands = sighting && last?.hands?.length !== 0 ? await this.#look(sighting) : null;
    this.#last = sighting && { ...sighting, hands };
    if (last) last.hands ??= hands?.length === 0 ? [] : await this.#look(last);
    const latest = hands ?? last?.hands;
    if (latest) this.#hasHand = latest.length > 0;
    if (!last?.hands) return null;
    return {
      measures: measureHands(last.face, last.hands),
      drawing: packDrawing(last.hands.flatMap(handLines), last.frame),
    };
  }

  #look({ frame, face, turn }: Sighting): Promise<Point[][]> {
    return this.#tracker.hands(frame, face, turn);
  }
}

function between(before: Shoulders | null, after: Shoulders | null): Shoulders | null {
  return before && after ? [midpoint(before[0], after[0]), midpoint(before[1], after[1])] : null;
}
