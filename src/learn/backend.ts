import * as tf from "@tensorflow/tfjs";
import { type BackendWasm, setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import type { Path } from "./kernels/path";
import { shaderPath } from "./kernels/shader-path";
import { simdPath } from "./kernels/simd-path";

export type Backend = "webgl" | "wasm";

const DID_NOT_START = {
  webgl: "WebGL 2 with 32-bit textures did not start in this browser. Compute on the processor instead.",
  wasm: "The WebAssembly engine did not load. Connect to where Cuebook is served, and try again.",
};

let path: Path | undefined;

/** Once in a worker, before any tensor is made. It never falls back to another backend. */
export async function startBackend(backend: Backend, wasmFolder: string): Promise<void> {
  path = await (backend === "wasm" ? startWasm(wasmFolder) : startWebgl());
  if (!path) throw new Error(DID_NOT_START[backend]);
}

/** The fused kernels of the backend that was started. */
export function runningPath(): Path {
  if (!path) throw new Error("No backend has been started.");
  return path;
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

async function startWasm(wasmFolder: string): Promise<Path | undefined> {
  // Its threads crash when minified, and gain little.
  tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
  setWasmPaths(wasmFolder);
  if (!(await tf.setBackend("wasm"))) return undefined;
  // Every tensor that is kept for a gradient is cloned. The other backends share its data, and this one would copy it.
  const backend = tf.backend() as BackendWasm;
  tf.getKernel(tf.Identity, "wasm").kernelFunc = ({ inputs }) => {
    const { dataId, shape, dtype } = inputs.x!;
    backend.incRef(dataId);
    return { dataId, shape, dtype };
  };
  return simdPath(backend);
}

async function startWebgl(): Promise<Path | undefined> {
  // TensorFlow.js refuses a software renderer unless told otherwise, and here the user has chosen.
  tf.env().set("SOFTWARE_WEBGL_ENABLED", true);
  // One shader then serves a stock op at many shapes.
  tf.env().set("WEBGL_USE_SHAPES_UNIFORMS", true);
  if (!(await tf.setBackend("webgl"))) return undefined;
  // Training drifts on 16-bit textures, which cannot hold a row's index either.
  const isCapable =
    tf.env().getNumber("WEBGL_VERSION") === 2 && tf.env().getBool("WEBGL_RENDER_FLOAT32_ENABLED");
  return isCapable ? shaderPath : undefined;
}
