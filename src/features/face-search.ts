import { cross } from "d3-array";

/** A part of the frame, in shares of its width and height. */
export interface View {
  left: number;
  top: number;
  size: number;
}

export const WHOLE_FRAME: View = { left: 0, top: 0, size: 1 };

/** Half-size views that overlap by half, so that a small face lies whole in one. The likeliest come first. */
const CLOSE_UPS = cross([0, 0.25, 0.5], [0.25, 0, 0.5], (top, left) => ({ left, top, size: 0.5 }));
/** A search costs ten looks, so while there is no face only one frame in this many gets one. */
const SEARCH_EVERY = 5;

/**
 * The face detector misses a face under about a tenth of the frame's width, as when a child stands back from the
 * camera. The result looks in close-ups too, and keeps to the view that last had the face. Make one for each clip.
 */
export function faceSearch<Face>(): (look: (view: View) => Promise<Face | null>) => Promise<Face | null> {
  let current = WHOLE_FRAME;
  let framesWithout = 0;
  return async (look) => {
    const others = framesWithout % SEARCH_EVERY === 0 ? [WHOLE_FRAME, ...CLOSE_UPS] : [];
    for (const view of new Set([current, ...others])) {
      const face = await look(view);
      if (!face) continue;
      current = view;
      framesWithout = 0;
      return face;
    }
    framesWithout++;
    return null;
  };
}
