import { expect, test, vi } from "vitest";
import { memoryPipeline, simulatedTables } from "../support/pipeline.ts";

vi.mock("onnxruntime-node", () => {
  throw new Error("Cannot find module '../bin/napi-v6/darwin/x64/onnxruntime_binding.node'");
});

test("a machine that onnxruntime has no binary for is told the platforms, before anything is stored", async () => {
  const pipeline = memoryPipeline();
  await expect(pipeline.train("exam", simulatedTables(1))).rejects.toThrow(
    /could not be loaded.*Apple silicon/,
  );
  expect(await pipeline.store.list("datasets/")).toEqual([]);
});
