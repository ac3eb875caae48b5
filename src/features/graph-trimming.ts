// MediaPipe's face and hand graphs start by redrawing every picture, so that it could be mirrored. Cuebook never asks for
// that, and without a graphics card it is half of all the drawing. The landmarks are the same without it.

const [INPUT, REDRAWN] = ["input_frames_gpu", "image_transformed"];

/** A length-delimited protobuf field of under 128 bytes, with a character for each byte. */
function field(number: number, bytes: string): string {
  return String.fromCharCode(8 * number + 2, bytes.length) + bytes;
}

const GRAPH = { node: 1, input: 10 };
const UNMIRRORED = "\xb2\xe9\xd4\xfa\x04\x02\x28\x00";
const REDRAWING = field(
  GRAPH.node,
  field(2, "GlScalerCalculator") +
    field(3, `VIDEO:${INPUT}`) +
    field(4, `VIDEO:${REDRAWN}`) +
    field(7, UNMIRRORED),
);

/** The graph without that step, and its script, which now feeds the step after. Other graphs come back as they are. */
export function withoutRedrawing(
  graph: Uint8Array<ArrayBuffer>,
  script: string,
): { graph: Uint8Array<ArrayBuffer>; script: string } {
  const bytes = String.fromCharCode(...graph);
  if (!bytes.includes(REDRAWING)) return { graph, script };
  const trimmed = bytes
    .replace(REDRAWING, "")
    .replace(field(GRAPH.input, INPUT), field(GRAPH.input, REDRAWN));
  return {
    graph: Uint8Array.from(trimmed, (byte) => byte.charCodeAt(0)),
    script: script.replaceAll(INPUT, REDRAWN),
  };
}
