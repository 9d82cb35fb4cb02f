import * as tf from "@tensorflow/tfjs";
import { expect, it, vi } from "vitest";
import { fitBiQnn } from "../../shared/kinds/mastery/methods/bi-qnn/fit.ts";
import { augmentFromLabels } from "../../shared/kinds/mastery/methods/sdcm-da/augment.ts";
import { fitSdcmNetwork } from "../../shared/kinds/mastery/methods/sdcm-da/network.ts";
import { largestGap } from "../support/onnx.ts";
import { diagnose, fitOptions, MEDIUM_ITEMS, simulatedCase } from "./classifiers.ts";

// Plain TensorFlow.js stands in for the native binding. It is slow, so each training is cut short.
vi.mock("../../shared/network/tensorflow-engine.ts", async (original) => ({
  ...(await original()),
  loadTensorflow: async () => tf,
}));
vi.mock("../../shared/network/train.ts", async (original) => {
  const real = await original();
  return { ...real, trainNetwork: (training) => real.trainNetwork({ ...training, steps: 10 }) };
});
tf.enableProdMode();

it.each([
  ["sdcm-da-nn", (exam, options) => fitSdcmNetwork(augmentFromLabels(exam, options.random, 500), options)],
  ["bi-qnn", fitBiQnn],
])("%s gives the same diagnoses from either engine", async (_, fit) => {
  const { exam } = simulatedCase({ ...MEDIUM_ITEMS, labelled: 15, missing: 0.1 }, 1, "engines");
  const [onnx, tensorflow] = [fitOptions(1), { ...fitOptions(1), engine: "tensorflow" }];
  const expected = await diagnose(await fit(exam, onnx), exam.answers);
  const found = await diagnose(await fit(exam, tensorflow), exam.answers);
  expect(largestGap(found.mastery, expected.mastery)).toBeLessThan(1e-4);
});
