import { expect, test } from "vitest";
import { faceView, MESH, packFace } from "./face";
import { followFace } from "./face-following";

const FRAME = { width: 100, height: 100 };

function faceAt(x, y, size = 20) {
  const offsets = { [MESH.forehead[0]]: [0, -1], [MESH.chin[0]]: [0, 1], 33: [-1, 0], 263: [1, 0] };
  return packFace((index) => [
    x + ((offsets[index]?.[0] ?? 0) * size) / 2,
    y + ((offsets[index]?.[1] ?? 0) * size) / 2,
    0,
  ]);
}
const [adult, child] = [faceAt(50, 25), faceAt(55, 60)];
const heights = (steps, choice = null) =>
  followFace(steps, FRAME, choice).faces.map((face) => face && faceView(face).y);
const choosing = (chosen, other) => ({ chosen: { x: 0.5, y: chosen }, others: [{ x: 0.5, y: other }] });

test("the lower face is followed, and the adult's never stands in for it, before or after they are seen together", () => {
  const steps = [[child], [adult], [adult, child], [child, adult], [adult], [], [child]];
  expect(heights(steps)).toEqual([60, null, 60, 60, null, null, 60]);
  expect(heights(steps, choosing(0.2, 0.6))).toEqual([null, 25, 25, 25, 25, null, null]);
});

test("a choice made on another trial holds where the two are never seen together, or the child not at all", () => {
  expect(heights([[adult], [child], [adult]], choosing(0.6, 0.2))).toEqual([null, 60, null]);
  expect(heights([[adult], [adult]], choosing(0.6, 0.2))).toEqual([null, null]);
});

test("a large face printed on a shirt, and a brief slip of the detector, are passed over", () => {
  expect(heights([[adult, faceAt(50, 70, 35)]])).toEqual([25]);
  expect(heights([[adult, faceAt(10, 90)], [adult], [adult], [adult], [adult]])).toEqual([
    25, 25, 25, 25, 25,
  ]);
});

test("a print takes no frames from its wearer at a cut to a close-up, and never stands in for them", () => {
  const [print, closeUp] = [faceAt(50, 60, 30), faceAt(50, 62, 50)];
  const steps = [[closeUp], [adult, print], [print], [closeUp], [closeUp], [print, adult], [adult]];
  const followed = [62, 25, null, 62, 62, 25, 25];
  expect(heights(steps)).toEqual(followed);
  expect(heights(steps, choosing(0.25, 0.6))).toEqual(followed);
});

test("a child who was taken for a print, once chosen, is followed at any size, and the adult never stands in", () => {
  const steps = [[adult, faceAt(50, 60, 30)], [adult], [faceAt(50, 62, 50)], [adult]];
  expect(heights(steps, choosing(0.6, 0.25))).toEqual([60, null, 62, null]);
});

test("an adult who comes back nearer the camera does not stand in for the child", () => {
  expect(heights([[adult, child], [faceAt(50, 35, 40)], [child]])).toEqual([60, null, 60]);
});
