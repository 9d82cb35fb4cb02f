import type * as onnxruntime from "onnxruntime-node";
import type { Session, Tensor } from "../contracts/model.ts";

/** What onnxruntime's builds for Node and for the web have in common. */
type Runtime = Pick<typeof onnxruntime, "InferenceSession" | "Tensor">;

export async function sessionOn(runtime: Runtime, onnx: Uint8Array): Promise<Session> {
  // A second thread costs up to three times the CPU, so work is spread over tasks instead.
  const session = await runtime.InferenceSession.create(onnx, { intraOpNumThreads: 1, logSeverityLevel: 3 });
  return {
    async run(inputs, wanted) {
      // A graph may use only some of its kind's inputs, and the web's runtime refuses the others.
      const feeds = Object.entries(inputs)
        .filter(([name]) => session.inputNames.includes(name))
        .map(([name, { data, shape }]) => [name, new runtime.Tensor("float32", data, shape)]);
      const outputs: Record<string, Tensor> = {};
      const fetches = session.outputNames.filter((name) => !wanted || wanted.includes(name));
      const results = await session.run(Object.fromEntries(feeds), fetches);
      for (const [name, { data, dims }] of Object.entries(results)) {
        outputs[name] = { data: data as Float32Array, shape: dims };
      }
      return outputs;
    },
    close: () => session.release(),
  };
}
