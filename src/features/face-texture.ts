import { mean, range } from "d3-array";
import { type Face, faceView, middle, span } from "./face";
import { inFrame, Lens, type View } from "./view";

const CELLS = 4;
const CELL_SIDE = 16;
/** With a border of one pixel, which gives every pixel its neighbours. */
const SIDE = CELLS * CELL_SIDE + 2;
/** Clockwise from the top left. */
const NEIGHBOURS = [-SIDE - 1, -SIDE, -SIDE + 1, 1, SIDE + 1, SIDE, SIDE - 1, -1];

/** The patterns with at most two changes round the circle each get a bin. All the others share the last. */
const UNIFORM = range(256).filter((pattern) => {
  const changes = pattern ^ ((pattern >> 1) | ((pattern & 1) << 7));
  return changes.toString(2).replaceAll("0", "").length <= 2;
});
const BINS = UNIFORM.length + 1;
const BIN_OF = Uint8Array.from(range(256), (pattern) => (UNIFORM.indexOf(pattern) + BINS) % BINS);

export const LBP_MEASURES = range(CELLS * CELLS * BINS).map(
  (at) => `cell${Math.floor(at / BINS) + 1}bin${(at % BINS) + 1}`,
);

const FURROW_SIDE = 24;

/** Reads the face's skin, where the mesh reads only its shape. */
export class FaceTexture {
  readonly #lens = new Lens();

  /** Uniform local binary patterns (Ahonen, Hadid and Pietikäinen 2006) of the upright face. */
  descriptor(frame: OffscreenCanvas, face: Face): Float32Array {
    return lbpHistograms(this.#greys(frame, faceView(face), SIDE));
  }

  /** The contrast of upright creases between the brows, as a share of the skin's brightness. */
  furrow(frame: OffscreenCanvas, face: Face): number {
    const [x, y] = middle(face, "innerBrow");
    const side = 0.24 * Math.hypot(...span(face, "outerEye"));
    const between = { x, y, width: side, height: side, radians: faceView(face).radians };
    const [raisedX, raisedY] = inFrame({ x: 0.5, y: 0.3, z: 0 }, between);
    const greys = this.#greys(frame, { ...between, x: raisedX, y: raisedY }, FURROW_SIDE);
    const columns = range(FURROW_SIDE).map((column) =>
      mean(range(FURROW_SIDE), (row) => greys[row * FURROW_SIDE + column])!,
    );
    const reach = 3;
    const bend = (at: number): number => columns[at - reach]! + columns[at + reach]! - 2 * columns[at]!;
    return mean(range(reach, FURROW_SIDE - reach), (at) => Math.abs(bend(at)))! / (1 + mean(columns)!);
  }

  #greys(frame: OffscreenCanvas, view: View, side: number): Float32Array {
    this.#lens.show(frame, view, side / view.width);
    return this.#lens.greys();
  }
}

/** For each of 4 by 4 cells of a 66-pixel square, the share of its pixels with each of the 59 patterns. */
export function lbpHistograms(greys: Float32Array): Float32Array {
  const histograms = new Float32Array(LBP_MEASURES.length);
  for (let row = 0; row < SIDE - 2; row++) {
    for (let column = 0; column < SIDE - 2; column++) {
      const at = (row + 1) * SIDE + column + 1;
      let pattern = 0;
      for (const offset of NEIGHBOURS) pattern = 2 * pattern + Number(greys[at + offset]! >= greys[at]!);
      const cell = Math.floor(row / CELL_SIDE) * CELLS + Math.floor(column / CELL_SIDE);
      histograms[cell * BINS + BIN_OF[pattern]!]! += 1 / CELL_SIDE ** 2;
    }
  }
  return histograms;
}
