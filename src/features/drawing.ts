import { type Face, FACE_LINES, facePoint } from "./face";
import type { Point } from "./geometry";
import type { Size } from "./view";

/** The thumb, the four fingers and the knuckles, as lines through a hand's points. */
const HAND_LINES = [
  [0, 1, 2, 3, 4],
  [0, 5, 6, 7, 8],
  [9, 10, 11, 12],
  [13, 14, 15, 16],
  [0, 17, 18, 19, 20],
  [5, 9, 13, 17],
];

/** A drawing's coordinates run from 0 to this across the picture, and down it. */
export const DRAWING_SIDE = 4000;

export function faceLines(face: Face): Point[][] {
  return FACE_LINES.map((line) => line.map((index) => facePoint(face, index)));
}

export function handLines(hand: Point[]): Point[][] {
  return HAND_LINES.map((line) => line.map((index) => hand[index]!));
}

/** For each line, its number of points, then their coordinates. So two drawings end to end are one drawing. */
export function packDrawing(lines: Point[][], frame: Size): Int16Array {
  const place = ([x, y]: Point): number[] =>
    [x / frame.width, y / frame.height].map((it) => it * DRAWING_SIDE);
  return Int16Array.from(lines.flatMap((line) => [line.length, ...line.flatMap(place)]));
}

/** As the data of an SVG path. */
export function drawingPath(drawing: Int16Array): string {
  let path = "";
  for (let at = 0; at < drawing.length; at += 1 + 2 * drawing[at]!)
    path += `M${drawing.subarray(at + 1, at + 1 + 2 * drawing[at]!).join(" ")}`;
  return path;
}
