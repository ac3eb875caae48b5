import { keepSome, sumOfLanes } from "./lanes";

export function dot(a: usize, b: usize, count: usize): f32 {
  let total = f32x4.splat(0);
  for (let at: usize = 0, bytes = count * 4; at < bytes; at += 16) {
    total = f32x4.add(total, keepSome(f32x4.mul(v128.load(a + at), v128.load(b + at)), bytes - at));
  }
  return f32x4.extract_lane(sumOfLanes(total), 0);
}
