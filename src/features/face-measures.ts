import { mean, min } from "d3-array";
import type { Landmarks, Point } from "./landmarks";

/** Taken relative to the participant's baseline, because resting faces differ as much as expressions do. */
export const FACE_MEASURES = [
  "innerBrowHeight",
  "outerBrowHeight",
  "browGap",
  "eyeOpening",
  "mouthWidth",
  "mouthCornerLift",
  "mouthOpening",
  "mouthSkew",
  "jawDrop",
  "gazeSideways",
  "gazeUp",
  "headYaw",
  "headPitch",
  "headRoll",
] as const;

export const VIDEO_MEASURES = [...FACE_MEASURES, "handSeen", "handNearFace", "handOverFace"] as const;

/** Indexes into the face mesh. A pair is the picture's left, then its right. */
const MESH = {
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
  forehead: [10],
  chin: [152],
} as const;

type Part = keyof typeof MESH;

/**
 * One frame's measures. Lengths are along the head's own axes, in units of the distance between the outer eye
 * corners, so that neither the head's pose nor its size in the picture changes them. Angles are in degrees.
 */
export function measureFrame({ face, hands }: Landmarks): Record<(typeof VIDEO_MEASURES)[number], number> {
  const span = (part: Part): Point => minus(face[MESH[part].at(-1)!]!, face[MESH[part][0]]!);
  const unit = Math.hypot(...span("outerEye"));
  const right = normalised(span("outerEye"));
  const height = minus(face[MESH.forehead[0]]!, face[MESH.chin[0]]!);
  const up = normalised(minus(height, scaled(right, dot(height, right))));
  const along = (axis: Point, part: Part): number =>
    mean(MESH[part], (index) => dot(face[index]!, axis))! / unit;
  const above = (upper: Part, lower: Part): number => along(up, upper) - along(up, lower);
  const eyeCentre = (axis: Point): number => (along(axis, "innerEye") + along(axis, "outerEye")) / 2;

  // How far out each point of a hand is in the picture, where the ellipse around the face is at 1.
  const centre = minus(face[MESH.forehead[0]]!, scaled(height, 0.5));
  const reach = hands.flat().map((point) => {
    const offset = flat(minus(point, centre));
    const extent = (across: Point): number =>
      (2 * dot(offset, flat(across))) / dot(flat(across), flat(across));
    return Math.hypot(extent(span("cheek")), extent(height));
  });

  return {
    innerBrowHeight: above("innerBrow", "innerEye"),
    outerBrowHeight: above("outerBrow", "outerEye"),
    browGap: dot(span("innerBrow"), right) / unit,
    eyeOpening: above("upperLid", "lowerLid"),
    mouthWidth: dot(span("mouthCorner"), right) / unit,
    mouthCornerLift: above("mouthCorner", "noseBase"),
    mouthOpening: above("upperLip", "lowerLip"),
    mouthSkew: Math.abs(dot(span("mouthCorner"), up)) / unit,
    jawDrop: above("noseBase", "chin"),
    gazeSideways: along(right, "iris") - eyeCentre(right),
    gazeUp: along(up, "iris") - eyeCentre(up),
    headYaw: degrees(Math.asin(right[2])),
    headPitch: degrees(Math.asin(up[2])),
    headRoll: degrees(Math.atan2(right[1], right[0])),
    handSeen: Math.min(1, hands.length),
    handNearFace: Math.min(1, Math.max(0, (3 - (min(reach) ?? Infinity)) / 2)),
    handOverFace: Math.min(1, reach.filter((distance) => distance <= 1).length / 21),
  };
}

function minus(a: Point, b: Point): Point {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

function scaled([x, y, z]: Point, factor: number): Point {
  return [x * factor, y * factor, z * factor];
}

function normalised(vector: Point): Point {
  return scaled(vector, 1 / Math.hypot(...vector));
}

function dot(a: Point, b: Point): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** A hand's depth is measured from its wrist, so it cannot be compared with the face's. */
function flat([x, y]: Point): Point {
  return [x, y, 0];
}

function degrees(radians: number): number {
  return (radians * 180) / Math.PI;
}
