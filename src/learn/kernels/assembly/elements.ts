import { exp, plusProduct, storeSome } from "./lanes";

export function tanh(out: usize, a: usize, count: usize): void {
  const one = f32x4.splat(1);
  for (let at: usize = 0, bytes = count * 4; at < bytes; at += 16) {
    const value = v128.load(a + at);
    const grown = exp(f32x4.add(value, value));
    storeSome(out + at, f32x4.div(f32x4.sub(grown, one), f32x4.add(grown, one)), bytes - at);
  }
}

export function tanhGradient(out: usize, dy: usize, y: usize, count: usize): void {
  for (let at: usize = 0, bytes = count * 4; at < bytes; at += 16) {
    const value = v128.load(y + at);
    const slope = f32x4.sub(f32x4.splat(1), f32x4.mul(value, value));
    storeSome(out + at, f32x4.mul(v128.load(dy + at), slope), bytes - at);
  }
}

export function thin(
  out: usize,
  a: usize,
  gate: usize,
  addend: usize,
  count: usize,
  rate: f32,
  seed: u32,
): void {
  const zero = f32x4.splat(0);
  const scale = f32x4.splat(1 / (1 - rate));
  const least = i32x4.splat((rate * 16777216) as i32);
  // The WebGL path has the same hash of the seed and an element's index, so both drop the same elements.
  const stride = i32x4.splat(0x9e3779b1);
  let counter = i32x4.add(i32x4.splat(seed), i32x4.mul(i32x4(0, 1, 2, 3), stride));
  const advance = i32x4.shl(stride, 2);
  const firstMixer = i32x4.splat(0x7feb352d);
  const secondMixer = i32x4.splat(0x846ca68b);
  for (let at: usize = 0, bytes = count * 4; at < bytes; at += 16) {
    let value = v128.load(a + at);
    if (gate) value = v128.andnot(value, f32x4.le(v128.load(gate + at), zero));
    if (rate > 0) {
      let hash = i32x4.mul(v128.xor(counter, i32x4.shr_u(counter, 16)), firstMixer);
      hash = i32x4.mul(v128.xor(hash, i32x4.shr_u(hash, 15)), secondMixer);
      value = v128.andnot(f32x4.mul(value, scale), i32x4.lt_s(i32x4.shr_u(hash, 8), least));
      counter = i32x4.add(counter, advance);
    }
    if (addend) value = f32x4.add(value, v128.load(addend + at));
    storeSome(out + at, value, bytes - at);
  }
}

export function addScaled(out: usize, a: usize, count: usize, factor: f32): void {
  const factors = f32x4.splat(factor);
  for (let at: usize = 0, bytes = count * 4; at < bytes; at += 16) {
    storeSome(out + at, plusProduct(v128.load(out + at), factors, v128.load(a + at)), bytes - at);
  }
}
