import { exp, keepSome, largestOfLanes, plusProduct, sumOfLanes } from "./lanes";
import { product, transposeBlock } from "./matrices";

// One sequence at a time, head by head. A row of `pairs` is a key and then its value. The backward pass computes the
// weights again, which is quicker than fetching them from memory. Rows of `scratch` are whole vectors.

export function attention(
  out: usize,
  queries: usize,
  pairs: usize,
  scratch: usize,
  asking: usize,
  asked: usize,
  heads: usize,
  size: usize,
): void {
  const row = heads * size * 4;
  const line = lineBytes(asked);
  const weights = scratch + size * line;
  for (let head: usize = 0; head < row; head += size * 4) {
    dotProducts(weights, queries + head, pairs + head, scratch, row, asking, asked, size);
    softmax(weights, asking, asked, size);
    product(out + head, row, 0, 0, weights, line, 4, pairs + row + head, 2 * row, asking, asked, size);
  }
}

export function attentionGradients(
  dQueries: usize,
  dPairs: usize,
  dy: usize,
  queries: usize,
  pairs: usize,
  scratch: usize,
  asking: usize,
  asked: usize,
  heads: usize,
  size: usize,
): void {
  const row = heads * size * 4;
  const line = lineBytes(asked);
  const weights = scratch + size * line;
  const slopes = weights + asking * line;
  for (let head: usize = 0; head < row; head += size * 4) {
    dotProducts(weights, queries + head, pairs + head, scratch, row, asking, asked, size);
    softmax(weights, asking, asked, size);
    dotProducts(slopes, dy + head, pairs + row + head, scratch, row, asking, asked, size);
    softmaxGradient(slopes, weights, asking, asked, size);
    product(dQueries + head, row, 0, 0, slopes, line, 4, pairs + head, 2 * row, asking, asked, size);
    product(dPairs + head, 2 * row, 0, 0, slopes, 4, line, queries + head, row, asked, asking, size);
    product(dPairs + row + head, 2 * row, 0, 0, weights, 4, line, dy + head, row, asked, asking, size);
  }
}

function lineBytes(asked: usize): usize {
  return (asked * 4 + 15) & ~15;
}

function dotProducts(
  out: usize,
  queries: usize,
  keys: usize,
  turned: usize,
  row: usize,
  asking: usize,
  asked: usize,
  size: usize,
): void {
  const line = lineBytes(asked);
  memory.fill(turned, 0, size * line);
  transposeBlock(turned, line, keys, 2 * row, asked, size);
  product(out, line, 0, 0, queries, row, 4, turned, line, asking, size, line / 4);
}

/** In place, of the scores over the square root of `size`. Each pass covers every row, so that rows overlap in the processor. */
function softmax(scores: usize, asking: usize, asked: usize, size: usize): void {
  const line = lineBytes(asked);
  const end = scores + asking * line;
  const scale = f32x4.splat(1 / sqrt(size as f32));
  for (let row = scores; row < end; row += line) {
    for (let at = asked * 4; at < line; at += 4) store<f32>(row + at, -Infinity);
  }
  for (let row = scores; row < end; row += line) {
    let largest = v128.load(row);
    for (let at = row + 16; at < row + line; at += 16) largest = f32x4.pmax(largest, v128.load(at));
    largest = largestOfLanes(largest);
    for (let at = row; at < row + line; at += 16) {
      v128.store(at, f32x4.mul(f32x4.sub(v128.load(at), largest), scale));
    }
  }
  for (let at = scores; at < end; at += 16) v128.store(at, exp(v128.load(at)));
  for (let row = scores; row < end; row += line) {
    let total = f32x4.splat(0);
    for (let at: usize = 0; at < line; at += 16) {
      total = f32x4.add(total, keepSome(v128.load(row + at), asked * 4 - at));
    }
    const share = f32x4.div(f32x4.splat(1), sumOfLanes(total));
    for (let at = row; at < row + line; at += 16) v128.store(at, f32x4.mul(v128.load(at), share));
  }
}

/** Turns the slopes of the weights into those of the scores, in place. */
function softmaxGradient(slopes: usize, weights: usize, asking: usize, asked: usize, size: usize): void {
  const line = lineBytes(asked);
  const scale = f32x4.splat(1 / sqrt(size as f32));
  for (let row: usize = 0; row < asking * line; row += line) {
    let mean = f32x4.splat(0);
    for (let at = row; at < row + line; at += 16) {
      mean = plusProduct(mean, v128.load(weights + at), v128.load(slopes + at));
    }
    mean = sumOfLanes(mean);
    for (let at = row; at < row + line; at += 16) {
      const centred = f32x4.mul(f32x4.sub(v128.load(slopes + at), mean), scale);
      v128.store(slopes + at, f32x4.mul(centred, v128.load(weights + at)));
    }
  }
}
