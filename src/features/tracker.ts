import { quantile } from "d3-array";
import type { Shoulders } from "./body-measures";
import { distanceFrom, type Face, faceView, middle, packFace } from "./face";
import type { Point } from "./geometry";
import type { Finders } from "./landmarks";
import { inFrame, Lens, type View } from "./view";

/** Sides are in heights of the face, and `drop` moves the view down. A model sees `pixels` across. */
const AROUND_HEAD = { side: 3.2, drop: 0.35, pixels: 320 };
const UPPER_BODY = { side: 4.5, drop: 0.7, pixels: 256 };
const BODY = { nose: 0, shoulders: [12, 11] };
const SEEN = 0.5;
/** A view whose highlights are under `dim`, of 255, has them raised to `full`. They are read from `pixels` across. */
const EXPOSURE = { dim: 150, full: 230, mostGain: 6, pixels: 24 };

/** Shows each model the part of a frame that it needs, and gives what it finds in the frame's pixels. */
export class Tracker {
  readonly #finders: Finders;
  readonly #lens = new Lens();

  constructor(finders: Finders) {
    this.#finders = finders;
  }

  /** Call between stretches, so that none affects the next. */
  async forget(): Promise<void> {
    for (const finder of Object.values(this.#finders)) await finder.forget();
  }

  async faces(frame: OffscreenCanvas, view: View, isCloseUp: boolean): Promise<Face[]> {
    const isWhole = !isCloseUp && view.radians === 0;
    const found = await this.#finders.faces.find(isWhole ? frame : this.#lens.show(frame, view, 1));
    const isCut = isCloseUp && found.flat().some(({ x, y }) => Math.min(x, y) < 0 || Math.max(x, y) > 1);
    if (isCut) await this.#finders.faces.forget();
    const faces = isCut ? [] : found.map((mesh) => packFace((index) => inFrame(mesh[index]!, view)));
    // The detector sometimes finds again a face that is being followed already.
    return faces.filter((face, at) =>
      faces.slice(0, at).every((earlier) => distanceFrom(earlier, middle(face, "cheek")) > 0.4),
    );
  }

  /** A close view finds a hand on the face more often than the whole frame does. A dim one does not. */
  async hands(frame: OffscreenCanvas, face: Face, turn: number): Promise<Point[][]> {
    const view = around(face, turn, AROUND_HEAD);
    this.#lens.show(frame, view, EXPOSURE.pixels / view.width);
    const highlights = quantile(this.#lens.greys(), 0.99)!;
    const picture = this.#lens.show(frame, view, AROUND_HEAD.pixels / view.width);
    if (highlights < EXPOSURE.dim)
      this.#lens.brighten(Math.min(EXPOSURE.mostGain, EXPOSURE.full / highlights));
    const found = await this.#finders.hands.find(picture);
    return found.map((hand) => hand.map((point) => inFrame(point, view)));
  }

  /** The model finds one body, by its face, so the other faces are hidden from it. */
  async shoulders(
    frame: OffscreenCanvas,
    face: Face,
    turn: number,
    others: Face[],
  ): Promise<Shoulders | null> {
    const view = around(face, turn, UPPER_BODY);
    const picture = this.#lens.show(frame, view, UPPER_BODY.pixels / view.width, others.map(faceView));
    const [body] = await this.#finders.body.find(picture);
    if (!body) return null;
    if (distanceFrom(face, inFrame(body[BODY.nose]!, view)) > 0.5) {
      await this.#finders.body.forget();
      return null;
    }
    const points = BODY.shoulders.map((index) => inFrame(body[index]!, view)) as Shoulders;
    const isInPicture = ([x, y]: Point): boolean => x >= 0 && y >= 0 && x <= frame.width && y <= frame.height;
    const isSeen = BODY.shoulders.every((index) => (body[index]!.visibility ?? 0) >= SEEN);
    return isSeen && points.every(isInPicture) ? points : null;
  }
}

function around(face: Face, radians: number, { side, drop }: typeof AROUND_HEAD): View {
  const own = { ...faceView(face), radians };
  const [x, y] = inFrame({ x: 0.5, y: 0.5 + drop, z: 0 }, own);
  return { x, y, width: side * own.width, height: side * own.height, radians };
}
