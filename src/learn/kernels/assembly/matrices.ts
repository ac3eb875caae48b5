import { plusProduct, storeSome } from "./lanes";

/** So many rows of both matrices stay in the fastest cache while their product is summed. */
const ROWS_IN_CACHE: usize = 48;

export function multiply(
  out: usize,
  a: usize,
  b: usize,
  bias: usize,
  rows: usize,
  inner: usize,
  columns: usize,
): void {
  product(out, columns * 4, bias, 0, a, inner * 4, 4, b, columns * 4, rows, inner, columns);
}

export function multiplyTransposed(
  out: usize,
  a: usize,
  b: usize,
  rows: usize,
  aColumns: usize,
  bColumns: usize,
): void {
  const aRow = aColumns * 4;
  const bRow = bColumns * 4;
  memory.fill(out, 0, aColumns * bRow);
  for (let row: usize = 0; row < rows; row += ROWS_IN_CACHE) {
    const count = min(ROWS_IN_CACHE, rows - row);
    product(out, bRow, out, bRow, a + row * aRow, 4, aRow, b + row * bRow, bRow, aColumns, count, bColumns);
  }
}

export function transpose(out: usize, a: usize, rows: usize, columns: usize): void {
  transposeBlock(out, rows * 4, a, columns * 4, rows, columns);
}

export function columnSums(out: usize, a: usize, rows: usize, columns: usize): void {
  const rowBytes = columns * 4;
  memory.fill(out, 0, rowBytes);
  for (let row = a, end = a + rows * rowBytes; row < end; row += rowBytes) {
    for (let at: usize = 0; at < rowBytes; at += 16) {
      storeSome(out + at, f32x4.add(v128.load(out + at), v128.load(row + at)), rowBytes - at);
    }
  }
}

export function mixRows(
  out: usize,
  a: usize,
  to: usize,
  from: usize,
  shares: usize,
  links: usize,
  outRows: usize,
  columns: usize,
): void {
  const rowBytes = columns * 4;
  memory.fill(out, 0, outRows * rowBytes);
  for (let link: usize = 0; link < links * 4; link += 4) {
    const target = out + load<usize>(to + link) * rowBytes;
    const source = a + load<usize>(from + link) * rowBytes;
    const share = v128.load32_splat(shares + link);
    for (let at: usize = 0; at < rowBytes; at += 16) {
      storeSome(
        target + at,
        plusProduct(v128.load(target + at), share, v128.load(source + at)),
        rowBytes - at,
      );
    }
  }
}

export function transposeBlock(
  out: usize,
  outRow: usize,
  a: usize,
  aRow: usize,
  rows: usize,
  columns: usize,
): void {
  for (let row: usize = 0; row < rows; row++) {
    let to = out + row * 4;
    for (let from = a + row * aRow, end = from + columns * 4; from < end; from += 4, to += outRow) {
      store<f32>(to, load<f32>(from));
    }
  }
}

/**
 * out = start + a b, where a null `start` is zero. Each address is followed by the bytes from one row to the next, and
 * `a` also by those from one column to the next, so it can be read transposed.
 * It sums four rows by eight columns at once, which is as much as x86's sixteen registers hold.
 */
export function product(
  out: usize,
  outRow: usize,
  start: usize,
  startRow: usize,
  a: usize,
  aRow: usize,
  aColumn: usize,
  b: usize,
  bRow: usize,
  rows: usize,
  inner: usize,
  columns: usize,
): void {
  const zero = f32x4.splat(0);
  const rowBytes = columns * 4;
  for (let row0: usize = 0; row0 < rows; row0 += 4) {
    // Past the last row, that row is computed again.
    const row1 = min(row0 + 1, rows - 1);
    const row2 = min(row0 + 2, rows - 1);
    const row3 = min(row0 + 3, rows - 1);
    const a0 = a + row0 * aRow;
    const a1 = a + row1 * aRow;
    const a2 = a + row2 * aRow;
    const a3 = a + row3 * aRow;
    const end = inner * aColumn;
    for (let at: usize = 0; at < rowBytes; at += 32) {
      const bytesLeft = rowBytes - at;
      let left0 = start ? v128.load(start + row0 * startRow + at) : zero;
      let left1 = start ? v128.load(start + row1 * startRow + at) : zero;
      let left2 = start ? v128.load(start + row2 * startRow + at) : zero;
      let left3 = start ? v128.load(start + row3 * startRow + at) : zero;
      if (bytesLeft > 16) {
        let right0 = start ? v128.load(start + row0 * startRow + at, 16) : zero;
        let right1 = start ? v128.load(start + row1 * startRow + at, 16) : zero;
        let right2 = start ? v128.load(start + row2 * startRow + at, 16) : zero;
        let right3 = start ? v128.load(start + row3 * startRow + at, 16) : zero;
        for (let step: usize = 0, from = b + at; step < end; step += aColumn, from += bRow) {
          const left = v128.load(from);
          const right = v128.load(from, 16);
          let factor = v128.load32_splat(a0 + step);
          left0 = plusProduct(left0, factor, left);
          right0 = plusProduct(right0, factor, right);
          factor = v128.load32_splat(a1 + step);
          left1 = plusProduct(left1, factor, left);
          right1 = plusProduct(right1, factor, right);
          factor = v128.load32_splat(a2 + step);
          left2 = plusProduct(left2, factor, left);
          right2 = plusProduct(right2, factor, right);
          factor = v128.load32_splat(a3 + step);
          left3 = plusProduct(left3, factor, left);
          right3 = plusProduct(right3, factor, right);
        }
        storeSome(out + row0 * outRow + at + 16, right0, bytesLeft - 16);
        storeSome(out + row1 * outRow + at + 16, right1, bytesLeft - 16);
        storeSome(out + row2 * outRow + at + 16, right2, bytesLeft - 16);
        storeSome(out + row3 * outRow + at + 16, right3, bytesLeft - 16);
      } else {
        for (let step: usize = 0, from = b + at; step < end; step += aColumn, from += bRow) {
          const left = v128.load(from);
          left0 = plusProduct(left0, v128.load32_splat(a0 + step), left);
          left1 = plusProduct(left1, v128.load32_splat(a1 + step), left);
          left2 = plusProduct(left2, v128.load32_splat(a2 + step), left);
          left3 = plusProduct(left3, v128.load32_splat(a3 + step), left);
        }
      }
      storeSome(out + row0 * outRow + at, left0, bytesLeft);
      storeSome(out + row1 * outRow + at, left1, bytesLeft);
      storeSome(out + row2 * outRow + at, left2, bytesLeft);
      storeSome(out + row3 * outRow + at, left3, bytesLeft);
    }
  }
}
