import { cross, deviation, median } from "d3-array";
import { type Face, faceView, MESH, facePoint, middle, type Part, span } from "./face";
import { clamped, degrees, distance, dot, minus, normalised, type Point, scaled } from "./geometry";

/**
 * One frame's measures. Lengths are along the head's own axes, in units of the distance between the outer eye
 * corners, so that neither the head's pose nor its size in the picture changes them. Angles are in degrees.
 */
export function measureFace(face: Face, turn: number): Record<string, number> {
  const unit = Math.hypot(...span(face, "outerEye"));
  const { right, up } = headAxes(face);
  const along = (axis: Point, part: Part): number => dot(middle(face, part), axis) / unit;
  const above = (upper: Part, lower: Part): number => along(up, upper) - along(up, lower);
  const eyeCentre = (axis: Point): number => (along(axis, "innerEye") + along(axis, "outerEye")) / 2;
  const roll = Math.atan2(right[1], right[0]) - turn;
  return {
    innerBrowHeight: above("innerBrow", "innerEye"),
    outerBrowHeight: above("outerBrow", "outerEye"),
    browGap: dot(span(face, "innerBrow"), right) / unit,
    eyeOpening: above("upperLid", "lowerLid"),
    mouthWidth: dot(span(face, "mouthCorner"), right) / unit,
    mouthCornerLift: above("mouthCorner", "noseBase"),
    mouthOpening: above("upperLip", "lowerLip"),
    mouthSkew: Math.abs(dot(span(face, "mouthCorner"), up)) / unit,
    jawDrop: above("noseBase", "chin"),
    gazeSideways: along(right, "iris") - eyeCentre(right),
    gazeUp: along(up, "iris") - eyeCentre(up),
    headYaw: degrees(Math.asin(right[2])),
    headPitch: degrees(Math.asin(up[2])),
    headRoll: degrees(Math.atan2(Math.sin(roll), Math.cos(roll))),
  };
}

function headAxes(face: Face): { right: Point; up: Point } {
  const right = normalised(span(face, "outerEye"));
  const height = minus(middle(face, "forehead"), middle(face, "chin"));
  return { right, up: normalised(minus(height, scaled(right, dot(height, right)))) };
}

/** Points that no expression moves. */
const BONES = [...MESH.outerEye, ...MESH.cheek, ...MESH.forehead, ...MESH.noseBase];
const BONE_PAIRS = cross(BONES, BONES).filter(([a, b]) => a < b);
/** The spread of the bones' log lengths at which a fit counts for nothing. */
const WORST_WARP = 0.15;
/** Under this height in pixels, a face has less detail than the mesh can use. */
const SHARP_FACE = 64;

/**
 * The mesh reports no confidence of its own. This is the product of three shares: how well its rigid points keep the
 * proportions that they have in `faces`, how squarely it faces the camera, and how large it is.
 */
export function confidenceAmong(faces: readonly Face[]): (face: Face) => number {
  const lengths = (face: Face): number[] => {
    const unit = Math.hypot(...span(face, "outerEye"));
    return BONE_PAIRS.map(([a, b]) => Math.log(distance(facePoint(face, a), facePoint(face, b)) / unit));
  };
  const all = faces.map(lengths);
  const usual = BONE_PAIRS.map((_, pair) => median(all, (each) => each[pair])!);
  return (face) => {
    const warp = deviation(lengths(face), (length, pair) => length - usual[pair]!)!;
    const { right, up } = headAxes(face);
    const facing = right[1] * up[0] - right[0] * up[1];
    return clamped(1 - warp / WORST_WARP) * clamped(facing) * clamped(faceView(face).height / SHARP_FACE);
  };
}
