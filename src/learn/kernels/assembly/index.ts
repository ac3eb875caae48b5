// AssemblyScript, which scripts/assembly-script.ts compiles. ../simd.ts says what each kernel does.
export { attention, attentionGradients } from "./attention";
export { dot } from "./dot";
export { addScaled, tanh, tanhGradient, thin } from "./elements";
export { layerNorm, layerNormGradients } from "./layer-norm";
export { columnSums, mixRows, multiply, multiplyTransposed, transpose } from "./matrices";
export { adam, sumOfSquares } from "./updates";
