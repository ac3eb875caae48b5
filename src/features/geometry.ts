/** In pixels: right, down, and away from the camera. */
export type Point = readonly [x: number, y: number, z: number];

export function minus(a: Point, b: Point): Point {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function scaled([x, y, z]: Point, factor: number): Point {
  return [x * factor, y * factor, z * factor];
}

export function midpoint(a: Point, b: Point): Point {
  return minus(a, scaled(minus(a, b), 0.5));
}

export function normalised(vector: Point): Point {
  return scaled(vector, 1 / Math.hypot(...vector));
}

export function dot(a: Point, b: Point): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(...minus(a, b));
}

/** As seen in the picture. Each model measures depth from its own origin, so depths compare only within one. */
export function flat([x, y]: Point): Point {
  return [x, y, 0];
}

export function degrees(radians: number): number {
  return (radians * 180) / Math.PI;
}

export function clamped(value: number): number {
  return Math.min(1, Math.max(0, value));
}
