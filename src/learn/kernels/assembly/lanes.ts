// Four floats at a time. A load may run up to three floats past an array; a store never does.

export function storeSome(to: usize, value: v128, bytesLeft: usize): void {
  if (bytesLeft >= 16) return v128.store(to, value);
  v128.store32_lane(to, value, 0);
  if (bytesLeft > 4) v128.store32_lane(to, value, 1, 4);
  if (bytesLeft > 8) v128.store32_lane(to, value, 2, 8);
}

/** Zeroes the lanes past the end. */
export function keepSome(value: v128, bytesLeft: usize): v128 {
  if (bytesLeft >= 16) return value;
  return v128.and(value, i32x4.lt_s(i32x4(0, 4, 8, 12), i32x4.splat(bytesLeft as i32)));
}

/** Their sum, in every lane. */
export function sumOfLanes(value: v128): v128 {
  const pairs = f32x4.add(value, v128.shuffle<f32>(value, value, 2, 3, 0, 1));
  return f32x4.add(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2));
}

export function largestOfLanes(value: v128): v128 {
  const pairs = f32x4.pmax(value, v128.shuffle<f32>(value, value, 2, 3, 0, 1));
  return f32x4.pmax(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2));
}

/** Not relaxed SIMD's fused form, which Safari lacks and which rounds differently from one processor to the next. */
export function plusProduct(total: v128, a: v128, b: v128): v128 {
  return f32x4.add(total, f32x4.mul(a, b));
}

/** Within 3e-6 of the true value, relatively. Clamped at ±40, so that what follows meets no slow subnormal number. */
export function exp(power: v128): v128 {
  const clamped = f32x4.pmin(f32x4.pmax(power, f32x4.splat(-40)), f32x4.splat(40));
  const twos = f32x4.mul(clamped, f32x4.splat(Mathf.LOG2E));
  // Adding 1.5 * 2^23 rounds to a whole number, and leaves that number in the low bits.
  const rounder = f32x4.splat(12582912);
  const whole = f32x4.add(twos, rounder);
  const rest = f32x4.sub(twos, f32x4.sub(whole, rounder));
  // The Taylor series of 2^rest.
  let series = plusProduct(f32x4.splat(0.0013333558), rest, f32x4.splat(0.0001540353));
  series = plusProduct(f32x4.splat(0.009618129), rest, series);
  series = plusProduct(f32x4.splat(0.05550411), rest, series);
  series = plusProduct(f32x4.splat(0.2402265), rest, series);
  series = plusProduct(f32x4.splat(Mathf.LN2), rest, series);
  series = plusProduct(f32x4.splat(1), rest, series);
  return f32x4.mul(series, i32x4.shl(i32x4.add(whole, i32x4.splat(127)), 23));
}
