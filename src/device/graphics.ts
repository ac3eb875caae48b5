export interface Graphics {
  renderer: string;
  /** WebGL that the processor imitates, which is far slower than wasm on the same processor. */
  isSoftware: boolean;
  /** Training drifts on 16-bit textures. */
  hasFloat32: boolean;
}

// `failIfMajorPerformanceCaveat` misses these.
const SOFTWARE = /swiftshader|llvmpipe|softpipe|software|basic render/i;

/** What draws WebGL here, or null where there is none. */
export function probeGraphics(): Graphics | null {
  const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
  if (!gl) return null;
  const unmasked = gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL;
  const renderer = String(gl.getParameter(unmasked ?? gl.RENDERER));
  const hasFloat32 = gl.getExtension("EXT_color_buffer_float") !== null;
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return { renderer, isSoftware: SOFTWARE.test(renderer), hasFloat32 };
}

export function suitsTraining(graphics: Graphics | null): boolean {
  return graphics !== null && !graphics.isSoftware && graphics.hasFloat32;
}
