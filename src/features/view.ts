import type { Point } from "./geometry";

/** A rectangle of the frame, in pixels, turned clockwise about its centre. It may reach past the frame's edges. */
export interface View {
  x: number;
  y: number;
  width: number;
  height: number;
  radians: number;
}

export interface Size {
  width: number;
  height: number;
}

/** A canvas for showing views to a model. It stays in main memory, as the frames do. */
export class Lens {
  readonly canvas = new OffscreenCanvas(1, 1);
  readonly #pen = this.canvas.getContext("2d", { alpha: false, willReadFrequently: true })!;

  /** Draws the view upright, `scale` times its size. Each of `hidden` is painted over. */
  show(frame: OffscreenCanvas, view: View, scale: number, hidden: readonly View[] = []): OffscreenCanvas {
    const pen = this.#pen;
    this.canvas.width = Math.round(view.width * scale);
    this.canvas.height = Math.round(view.height * scale);
    pen.translate(this.canvas.width / 2, this.canvas.height / 2);
    pen.scale(scale, scale);
    pen.rotate(-view.radians);
    pen.translate(-view.x, -view.y);
    pen.drawImage(frame, 0, 0);
    for (const { x, y, width, height } of hidden) pen.fillRect(x - width / 2, y - height / 2, width, height);
    return this.canvas;
  }

  /** Multiplies the brightness of what is on show. */
  brighten(gain: number): void {
    const picture = this.#pen.getImageData(0, 0, this.canvas.width, this.canvas.height);
    const { data } = picture;
    for (let at = 0; at < data.length; at++) data[at]! *= gain;
    this.#pen.putImageData(picture, 0, 0);
  }

  /** The brightness of each pixel on show, row by row. */
  greys(): Float32Array {
    const { data } = this.#pen.getImageData(0, 0, this.canvas.width, this.canvas.height);
    return new Float32Array(data.length / 4).map(
      (_, at) => 0.299 * data[4 * at]! + 0.587 * data[4 * at + 1]! + 0.114 * data[4 * at + 2]!,
    );
  }
}

/** From shares of a view's width and height to pixels of the frame. */
export function inFrame({ x, y, z }: Record<"x" | "y" | "z", number>, view: View): Point {
  const [across, down] = [(x - 0.5) * view.width, (y - 0.5) * view.height];
  const [sin, cos] = [Math.sin(view.radians), Math.cos(view.radians)];
  return [view.x + across * cos - down * sin, view.y + across * sin + down * cos, z * view.width];
}
