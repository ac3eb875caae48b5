import { keepSome, plusProduct, storeSome, sumOfLanes } from "./lanes";

const EPSILON: f32 = 1e-5;

export function layerNorm(out: usize, a: usize, gain: usize, bias: usize, rows: usize, columns: usize): void {
  const rowBytes = columns * 4;
  const share = f32x4.splat(1 / (columns as f32));
  for (let row: usize = 0; row < rows * rowBytes; row += rowBytes) {
    const mean = meanOf(a + row, rowBytes, share);
    const scale = inverseSd(a + row, rowBytes, share, mean);
    for (let at: usize = 0; at < rowBytes; at += 16) {
      const normal = f32x4.mul(f32x4.sub(v128.load(a + row + at), mean), scale);
      storeSome(
        out + row + at,
        plusProduct(v128.load(bias + at), normal, v128.load(gain + at)),
        rowBytes - at,
      );
    }
  }
}

export function layerNormGradients(
  da: usize,
  dGain: usize,
  dy: usize,
  a: usize,
  gain: usize,
  rows: usize,
  columns: usize,
): void {
  const rowBytes = columns * 4;
  const share = f32x4.splat(1 / (columns as f32));
  memory.fill(dGain, 0, rowBytes);
  for (let row: usize = 0; row < rows * rowBytes; row += rowBytes) {
    const mean = meanOf(a + row, rowBytes, share);
    const scale = inverseSd(a + row, rowBytes, share, mean);
    let shift = f32x4.splat(0);
    let stretch = shift;
    for (let at: usize = 0; at < rowBytes; at += 16) {
      const normal = f32x4.mul(f32x4.sub(v128.load(a + row + at), mean), scale);
      const slope = v128.load(dy + row + at);
      const dNormal = f32x4.mul(slope, v128.load(gain + at));
      shift = f32x4.add(shift, keepSome(dNormal, rowBytes - at));
      stretch = f32x4.add(stretch, keepSome(f32x4.mul(dNormal, normal), rowBytes - at));
      storeSome(dGain + at, plusProduct(v128.load(dGain + at), slope, normal), rowBytes - at);
    }
    shift = f32x4.mul(sumOfLanes(shift), share);
    stretch = f32x4.mul(sumOfLanes(stretch), share);
    for (let at: usize = 0; at < rowBytes; at += 16) {
      const normal = f32x4.mul(f32x4.sub(v128.load(a + row + at), mean), scale);
      const dNormal = f32x4.mul(v128.load(dy + row + at), v128.load(gain + at));
      const centred = f32x4.sub(dNormal, plusProduct(shift, normal, stretch));
      storeSome(da + row + at, f32x4.mul(centred, scale), rowBytes - at);
    }
  }
}

function meanOf(row: usize, rowBytes: usize, share: v128): v128 {
  let total = f32x4.splat(0);
  for (let at: usize = 0; at < rowBytes; at += 16) {
    total = f32x4.add(total, keepSome(v128.load(row + at), rowBytes - at));
  }
  return f32x4.mul(sumOfLanes(total), share);
}

function inverseSd(row: usize, rowBytes: usize, share: v128, mean: v128): v128 {
  let total = f32x4.splat(0);
  for (let at: usize = 0; at < rowBytes; at += 16) {
    const centred = keepSome(f32x4.sub(v128.load(row + at), mean), rowBytes - at);
    total = plusProduct(total, centred, centred);
  }
  return f32x4.div(f32x4.splat(1), f32x4.sqrt(plusProduct(f32x4.splat(EPSILON), sumOfLanes(total), share)));
}
