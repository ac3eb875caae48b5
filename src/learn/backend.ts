import * as tf from "@tensorflow/tfjs";
import { setWasmPaths } from "@tensorflow/tfjs-backend-wasm";

export type Backend = "webgl" | "wasm";

const DID_NOT_START = {
  webgl: "WebGL did not start in this browser. Compute on the processor instead.",
  wasm: "The WebAssembly engine did not load. Connect to where Cuebook is served, and try again.",
};

/** Once in a worker, before any tensor is made. It never falls back to another backend. */
export async function startBackend(backend: Backend, wasmFolder: string): Promise<void> {
  if (backend === "wasm") {
    // Its threads crash when minified, and gain little.
    tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
    setWasmPaths(wasmFolder);
  } else {
    // TensorFlow.js refuses a software renderer unless told otherwise, and here the user has chosen.
    tf.env().set("SOFTWARE_WEBGL_ENABLED", true);
    // One shader then serves an op at many shapes.
    tf.env().set("WEBGL_USE_SHAPES_UNIFORMS", true);
  }
  if (!(await tf.setBackend(backend))) throw new Error(DID_NOT_START[backend]);
}

/** The backend that TensorFlow.js says it is on. Throws if WebGL was lost, since all it then reads is zeros. */
export function runningBackend(): Backend {
  const name = tf.getBackend();
  if (name !== "webgl" && name !== "wasm") throw new Error(`TensorFlow.js is on its ${name} backend.`);
  const { gpgpu } = tf.backend() as { gpgpu?: { gl: WebGLRenderingContext } };
  if (gpgpu?.gl.isContextLost()) {
    throw new Error("The browser took the graphics card away. Try again, or compute on the processor.");
  }
  return name;
}
