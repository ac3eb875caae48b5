import { sum } from "d3-array";
import type { Weights } from "./layers";

const MOMENTUM = 0.9;
const SMOOTHING = 0.999;
const EPSILON = 1e-8;
const LONGEST_GRADIENT = 1;

/**
 * Adam (Kingma and Ba 2015) with the gradient's norm clipped. The result updates `weights` in place from their
 * gradients laid end to end. On typed arrays, because on WebGL it would cost a dozen draws for each weight.
 */
export function adam(weights: Weights, learningRate: number): (gradients: Float32Array) => void {
  const first = new Float64Array(sum(weights.values(), ({ values }) => values.length));
  const second = first.slice();
  let step = 0;
  return (gradients) => {
    step++;
    const clip = Math.min(1, LONGEST_GRADIENT / Math.sqrt(sum(gradients, (value) => value * value)));
    const rate = (learningRate * Math.sqrt(1 - SMOOTHING ** step)) / (1 - MOMENTUM ** step);
    let at = 0;
    for (const { values } of weights.values()) {
      for (let index = 0; index < values.length; index++, at++) {
        const gradient = gradients[at]! * clip;
        first[at] = MOMENTUM * first[at]! + (1 - MOMENTUM) * gradient;
        second[at] = SMOOTHING * second[at]! + (1 - SMOOTHING) * gradient * gradient;
        values[index]! -= (rate * first[at]!) / (Math.sqrt(second[at]!) + EPSILON);
      }
    }
  };
}
