import { keepSome, plusProduct, storeSome } from "./lanes";

const MOMENTUM: f32 = 0.9;
const SMOOTHING: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/** An average whose gradients stay zero would decay into subnormal numbers, which are many times slower. */
const NEGLIGIBLE: f32 = 1e-30;

export function sumOfSquares(a: usize, count: usize): f64 {
  let low = f64x2.splat(0);
  let high = low;
  for (let at: usize = 0, bytes = count * 4; at < bytes; at += 16) {
    const value = keepSome(v128.load(a + at), bytes - at);
    const squares = f32x4.mul(value, value);
    low = f64x2.add(low, f64x2.promote_low_f32x4(squares));
    high = f64x2.add(high, f64x2.promote_low_f32x4(v128.shuffle<f32>(squares, squares, 2, 3, 0, 1)));
  }
  const both = f64x2.add(low, high);
  return f64x2.extract_lane(both, 0) + f64x2.extract_lane(both, 1);
}

export function adam(
  weights: usize,
  gradients: usize,
  means: usize,
  squares: usize,
  count: usize,
  step: u32,
  rate: f32,
  gradientScale: f32,
): void {
  const stride = f32x4.splat(-rate / unbiased(MOMENTUM, step));
  const spreadScale = f32x4.splat(1 / sqrt(unbiased(SMOOTHING, step)));
  for (let at: usize = 0, bytes = count * 4; at < bytes; at += 16) {
    const gradient = f32x4.mul(v128.load(gradients + at), f32x4.splat(gradientScale));
    const mean = averaged(v128.load(means + at), gradient, MOMENTUM);
    const square = averaged(v128.load(squares + at), f32x4.mul(gradient, gradient), SMOOTHING);
    const spread = plusProduct(f32x4.splat(EPSILON), f32x4.sqrt(square), spreadScale);
    storeSome(means + at, mean, bytes - at);
    storeSome(squares + at, square, bytes - at);
    storeSome(
      weights + at,
      plusProduct(v128.load(weights + at), stride, f32x4.div(mean, spread)),
      bytes - at,
    );
  }
}

function averaged(average: v128, value: v128, decay: f32): v128 {
  const next = plusProduct(average, f32x4.sub(value, average), f32x4.splat(1 - decay));
  return v128.andnot(next, f32x4.lt(f32x4.abs(next), f32x4.splat(NEGLIGIBLE)));
}

/** 1 - decay^step, by squaring. `Math.pow` needs a table, and the module has no memory of its own to keep one in. */
function unbiased(decay: f64, step: u32): f32 {
  let power: f64 = 1;
  for (let bits = step, square = decay; bits > 0; bits >>= 1, square *= square) {
    if (bits & 1) power *= square;
  }
  return (1 - power) as f32;
}
