import { min } from "d3-array";
import { type Face, faceView, middle, span } from "./face";
import { clamped, degrees, dot, flat, midpoint, minus, normalised, type Point } from "./geometry";

/** The picture's left, then its right. */
export type Shoulders = [Point, Point];

const HAND_POINTS = 21;
/** In half-widths of the face. The mesh stops short of the ears and the hairline, and a landmark of its fingertip. */
const TOUCHING = 1.25;

export function measureHands(face: Face, hands: readonly Point[][]): Record<string, number> {
  const { x, y } = faceView(face);
  const axes = [span(face, "cheek"), minus(middle(face, "forehead"), middle(face, "chin"))].map(flat);
  // How far out each point of a hand is in the picture, where the ellipse around the face is at 1.
  const reach = hands.flat().map((point) => {
    const offset = flat(minus(point, [x, y, 0]));
    return Math.hypot(...axes.map((axis) => (2 * dot(offset, axis)) / dot(axis, axis)));
  });
  const nearest = min(reach) ?? Infinity;
  return {
    handSeen: Math.min(1, hands.length),
    handNearFace: clamped((3 - nearest) / 2),
    handOverFace: clamped(reach.filter((distance) => distance <= 1).length / HAND_POINTS),
    handContact: Number(nearest <= TOUCHING),
  };
}

/** Unseen shoulders are NaN here, and take the participant's baseline when they are read. */
export function measureShoulders(
  face: Face,
  shoulders: Shoulders | null,
  turn: number,
): Record<string, number> {
  if (!shoulders) return { shouldersSeen: 0, shoulderLift: NaN, shoulderTilt: NaN };
  const [across, down] = normalised(flat(minus(shoulders[1], shoulders[0])));
  const tilt = Math.atan2(down, across) - turn;
  // From between the ears, about which the head nods, so that a nod is no shrug.
  const offset = minus(midpoint(...shoulders), middle(face, "cheek"));
  return {
    shouldersSeen: 1,
    shoulderLift: dot(offset, [down, -across, 0]) / Math.hypot(...span(face, "outerEye")),
    shoulderTilt: degrees(Math.atan2(Math.sin(tilt), Math.cos(tilt))),
  };
}
