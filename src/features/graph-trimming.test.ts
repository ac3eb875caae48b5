import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { withoutRedrawing } from "./graph-trimming";

test.each(["face_mesh", "hands"])(
  "the installed %s graph loses its redrawing, and its script follows",
  (name) => {
    const read = (ending) => readFileSync(`node_modules/@mediapipe/${name}/${name}.${ending}`);
    const { graph, script } = withoutRedrawing(new Uint8Array(read("binarypb")), read("js").toString());
    expect(Buffer.from(graph).toString("latin1")).not.toMatch(/GlScalerCalculator|input_frames_gpu/);
    expect(script).not.toContain("input_frames_gpu");
  },
);
