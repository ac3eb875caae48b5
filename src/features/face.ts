import { distance, flat, midpoint, minus, type Point } from "./geometry";
import type { View } from "./view";

/** Indexes into the face mesh. A pair is the picture's left, then its right. */
export const MESH = {
  outerEye: [33, 263],
  innerEye: [133, 362],
  upperLid: [159, 386],
  lowerLid: [145, 374],
  iris: [468, 473],
  innerBrow: [55, 285],
  outerBrow: [105, 334],
  mouthCorner: [61, 291],
  cheek: [234, 454],
  upperLip: [13],
  lowerLip: [14],
  noseBase: [2],
  noseBridge: [168],
  forehead: [10],
  chin: [152],
} as const;

export type Part = keyof typeof MESH;

/** What the viewer draws, as lines through points of the mesh: the outline, brows, eyes, irises, nose and lips. */
export const FACE_LINES = [
  [10, 297, 284, 389, 454, 361, 397, 379, 400, 152, 176, 150, 172, 132, 234, 162, 54, 67, 10],
  [70, 63, 105, 66, 55],
  [300, 293, 334, 296, 285],
  [33, 160, 159, 158, 133, 153, 145, 144, 33],
  [263, 387, 386, 385, 362, 380, 374, 373, 263],
  [468, 468],
  [473, 473],
  [168, 1, 2],
  [61, 40, 0, 270, 291, 321, 17, 91, 61],
  [61, 81, 13, 311, 291, 402, 14, 178, 61],
];

const KEPT = [...new Set([...Object.values(MESH).flat(), ...FACE_LINES.flat()])];
const SLOTS = new Map(KEPT.map((index, slot) => [index, slot]));

/** The points of the mesh that are used, packed, since every face of a clip is held until one is chosen. */
export type Face = Float32Array;

export function packFace(pointAt: (meshIndex: number) => Point): Face {
  return Float32Array.from(KEPT.flatMap(pointAt));
}

export function facePoint(face: Face, meshIndex: number): Point {
  const at = 3 * SLOTS.get(meshIndex)!;
  return [face[at]!, face[at + 1]!, face[at + 2]!];
}

/** Between the two of a pair. */
export function middle(face: Face, part: Part): Point {
  return midpoint(facePoint(face, MESH[part][0]), facePoint(face, MESH[part].at(-1)!));
}

/** From the picture's left of a pair to its right. */
export function span(face: Face, part: Part): Point {
  return minus(facePoint(face, MESH[part].at(-1)!), facePoint(face, MESH[part][0]));
}

/** The square that the face fills, turned as the head is. */
export function faceView(face: Face): View {
  const [forehead, chin] = [middle(face, "forehead"), middle(face, "chin")];
  const [x, y] = midpoint(forehead, chin);
  const [across, down] = span(face, "outerEye");
  const side = distance(forehead, chin);
  return { x, y, width: side, height: side, radians: Math.atan2(down, across) };
}

/** In heights of the face. */
export function distanceFrom(face: Face, point: Point): number {
  const { x, y, height } = faceView(face);
  return distance([x, y, 0], flat(point)) / height;
}
