// Runs the nets that training/learning/export.py wrote, on TensorFlow.js.

import "../../../vendor/tfjs-4.22.0/tf-core.es2017.min.js";
import "../../../vendor/tfjs-4.22.0/tf-backend-wasm.es2017.min.js";

const address = (path) => new URL(`../../../${path}`, import.meta.url).href;

const MODEL = address("model/model.json");
const WEIGHTS = address("model/weights.bin");
const WASM = address("vendor/tfjs-4.22.0/tfjs-backend-wasm-simd.wasm");

const { tf } = globalThis;

/** Each net's settings, with `run(values, [count, height, width, 3])` giving `{values, shape}`. */
export async function loadNets() {
  const [model, weights] = await Promise.all([
    fetched(MODEL).then((response) => response.json()),
    fetched(WEIGHTS).then((response) => response.arrayBuffer()),
    startRuntime(),
  ]);
  return { finder: net(model.finder, weights), namer: net(model.namer, weights) };
}

export function sigmoid(score) {
  return 1 / (1 + Math.exp(-score));
}

async function fetched(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${response.status} ${address}`);
  return response;
}

async function startRuntime() {
  // Threads need cross-origin isolation, which plain HTTP can't have.
  tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
  tf.wasm.setWasmPaths(new URL(".", WASM).href);
  if (!(await tf.setBackend("wasm"))) throw new Error(WASM);
}

function net({ layers, ...settings }, weights) {
  const convolutions = layers.map((layer) => convolution(layer, weights));
  function run(values, shape) {
    let tensor = tf.tensor4d(values, shape);
    for (const options of convolutions) {
      const next = tf.fused.conv2d({ x: tensor, ...options });
      tensor.dispose();
      tensor = next;
    }
    const answer = { values: tensor.dataSync(), shape: tensor.shape };
    tensor.dispose();
    return answer;
  }
  return { ...settings, run };
}

function convolution({ shape, stride, padding, activation, offset, scales, biases }, weights) {
  const bytes = new Int8Array(weights, offset, tf.util.sizeFromShape(shape));
  const kernel = new Float32Array(bytes).map((byte, at) => byte * scales[at % scales.length]);
  const filter = tf.tensor4d(kernel, shape);
  // Given a number, TensorFlow.js takes the kernel to be square.
  const pad = padding === 0 ? "valid" : padding;
  return { filter, bias: tf.tensor1d(biases), strides: stride, pad, activation };
}
