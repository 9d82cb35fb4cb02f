import { fromBinary, toBinary } from "@bufbuild/protobuf";
import { ModelProtoSchema, type NodeProto } from "onnx-buf";

/** An ONNX file less its other outputs and what only they need, since onnxruntime computes them whether fetched or not. */
export function withOnlyOutputs(onnx: Uint8Array, wanted: readonly string[]): Uint8Array {
  const model = fromBinary(ModelProtoSchema, onnx);
  const { graph } = model;
  if (!graph) return onnx;
  const needed = new Set(wanted);
  // Nodes are stored in the order of computing, so each is met after all that read it.
  for (const node of graph.node.toReversed()) {
    if (node.output.some((name) => needed.has(name))) for (const name of namesReadBy(node)) needed.add(name);
  }
  graph.node = graph.node.filter(({ output }) => output.some((name) => needed.has(name)));
  graph.initializer = graph.initializer.filter(({ name }) => needed.has(name));
  graph.output = graph.output.filter(({ name }) => wanted.includes(name));
  return toBinary(ModelProtoSchema, model);
}

/** A loop's body may read any value of the enclosing graph. */
function namesReadBy({ input, attribute }: NodeProto): string[] {
  return [...input, ...attribute.flatMap(({ g }) => g?.node.flatMap(namesReadBy) ?? [])];
}
