import { cross } from "d3-array";
import type { Size, View } from "./view";

/** A search costs thirteen looks, so while there is no face only one frame in this many gets one. */
const SEARCH_EVERY = 10;

export type FaceSearch<Face> = (look: (view: View, isCloseUp: boolean) => Promise<Face[]>) => Promise<Face[]>;

/**
 * The face detector misses a face under about a tenth of the frame's width, as when a child stands back from the
 * camera, and one filmed on its side. The result looks for those too, and keeps to the view that last had a face.
 */
export function faceSearch<Face>({ width, height }: Size): FaceSearch<Face> {
  const whole = { x: width / 2, y: height / 2, width, height, radians: 0 };
  // Half-size views that overlap by half, so that a small face lies whole in one. The likeliest come first.
  const closeUps = cross([0.25, 0.5, 0.75], [0.5, 0.25, 0.75], (down, across) => ({
    x: across * width,
    y: down * height,
    width: width / 2,
    height: height / 2,
    radians: 0,
  }));
  const turned = [1, -1, 2].map((quarters) => ({
    ...whole,
    ...(quarters !== 2 && { width: height, height: width }),
    radians: (quarters * Math.PI) / 2,
  }));
  let current = whole;
  let framesWithout = 0;
  return async (look) => {
    const others = framesWithout % SEARCH_EVERY === 0 ? [...turned, ...closeUps] : [];
    for (const view of new Set([current, whole, ...others])) {
      const faces = await look(view, closeUps.includes(view));
      if (faces.length === 0) continue;
      current = view;
      framesWithout = 0;
      return faces;
    }
    framesWithout++;
    return [];
  };
}
