import { describe, expect, it, vi } from "vitest";
import { fitBiQnn } from "../../../shared/kinds/mastery/methods/bi-qnn/fit.ts";
import {
  defaultInteractions,
  interactiveQMatrix,
  parseInteractions,
} from "../../../shared/kinds/mastery/methods/bi-qnn/interactions.ts";
import { simulateSource } from "../../../shared/kinds/mastery/methods/bi-qnn/source.ts";
import { answerMeans } from "../../../shared/kinds/mastery/methods/training-rows.ts";
import { posteriorGraph } from "../../../shared/kinds/mastery/model/posterior-graph.ts";
import { trainNetwork } from "../../../shared/network/train.ts";
import { sigmoid } from "../../../shared/numerics/probability.ts";
import { largestGap } from "../../support/onnx.ts";
import { dataPath, describeWithData } from "../../support/public-data.ts";
import {
  accuracy,
  centredByHand,
  diagnose,
  ecpeClass,
  fitOptions,
  layerByHand,
  simulatedCase,
  withoutLabels,
} from "../classifiers.ts";

vi.mock("../../../shared/network/train.ts", { spy: true });

const qMatrix = { itemCount: 30, skillCount: 5, maxSkills: 3 };
const recipe = { qMatrix, rule: "gdina", slipAndGuess: [0.05, 0.15], correlation: 0.5, studentCount: 60 };

describe("Bi-QNN", () => {
  it("takes its interactions from the Q-matrix, commonest first", () => {
    const itemSkills = [[0], [0, 1], [1, 2], [0, 1, 2], [1, 2]];
    expect(defaultInteractions({ skillCount: 3, itemSkills })).toEqual([
      [1, 2],
      [0, 1],
      [0, 1, 2],
    ]);
  });

  it("takes them from prerequisites, which an item requires with its own skills", () => {
    const chain = { skillCount: 3, itemSkills: [[0], [1], [2]], prerequisites: [[], [0], [0, 1]] };
    const sets = defaultInteractions(chain);
    expect(sets.map(String)).toEqual(["0,1", "0,2", "1,2"]);
    expect(interactiveQMatrix(chain, sets).join("")).toBe("000" + "100" + "111");
  });

  it("reads the user's sets, and refuses those that could not work", () => {
    const read = (text) =>
      parseInteractions(
        text,
        {
          skillCount: 3,
          itemSkills: [
            [0, 1],
            [1, 2],
          ],
        },
        ["Add", "borrow", "C++"],
      );
    expect(read("borrow+add; C++ + Borrow; add + borrow;").map(String)).toEqual(["0,1", "1,2"]);
    expect(read("None")).toEqual([]);
    expect(() => read("add + borow")).toThrow(/"borow" is none of/);
    expect(() => read("add")).toThrow(/one skill/);
    expect(() => read("add + C++")).toThrow(/no item requires/);
  });

  it("comes near the Bayes limit with no labels", async () => {
    const { exam, truth, unseen } = simulatedCase(recipe, 3000, 1);
    const limit = await accuracy({ graph: posteriorGraph(truth), responseModel: truth }, unseen);
    expect((await accuracy(await fitBiQnn(exam, fitOptions(1)), unseen)).aar).toBeGreaterThan(
      limit.aar - 0.02,
    );
  });

  it("learns from labels what the simulation did not foresee", async () => {
    const { exam, unseen } = simulatedCase(
      { ...recipe, rule: "dina", studentCount: 300, labelled: 300, wrongEntries: 0.15 },
      3000,
      2,
    );
    const preTrained = await accuracy(await fitBiQnn(withoutLabels(exam), fitOptions(1)), unseen);
    expect((await accuracy(await fitBiQnn(exam, fitOptions(1)), unseen)).par).toBeGreaterThan(
      preTrained.par + 0.05,
    );
  });

  it("fine-tunes gently when many labels are wrong", async () => {
    const { exam } = simulatedCase(
      { ...recipe, labelled: 60, rater: { falseMastered: 0.1, falseNotMastered: 0.1 } },
      1,
      3,
    );
    expect((await fitBiQnn(exam, fitOptions(1))).fit.fineTuningRate).toBeLessThan(0.02);
  });

  it("simulates items as hard as the class found them", () => {
    const { exam } = simulatedCase({ ...recipe, rule: "mixed", studentCount: 1000 }, 1, 4);
    const source = simulateSource(exam, fitOptions(1).random);
    expect(
      largestGap(answerMeans(source.answers, 30).means, answerMeans(exam.answers, 30).means),
    ).toBeLessThan(0.05);
    expect(source.responseModel.chances.flat().every((chance) => chance > 0 && chance < 1)).toBe(true);
  });

  it("exports the paper's equations with the stated sets, and refines all but the last layer", async () => {
    const { exam, unseen } = simulatedCase({ ...recipe, labelled: 10, missing: 0.1 }, 40, 5);
    const sets = defaultInteractions(exam).slice(0, 3);
    const found = await diagnose(
      await fitBiQnn({ ...exam, interactions: sets }, fitOptions(1)),
      unseen.answers,
    );
    const [preTrained, weights] = vi
      .mocked(trainNetwork)
      .mock.settledResults.slice(-2)
      .map(({ value }) => value);
    const refined = Object.keys(weights).filter((name) => largestGap(weights[name], preTrained[name]) > 0);
    expect(new Set(refined.map((name) => name.split(".")[0]))).toEqual(
      new Set(["main", "sets", "interactions"]),
    );
    const requires = (item, skill) => exam.itemSkills[item].includes(skill);
    const source = simulateSource(exam, fitOptions(1).random);
    const mastery = centredByHand(unseen.answers, source.answers, 30).flatMap((x) => {
      const main = layerByHand(weights, "main", x, requires).map((value) => Math.max(0, value));
      const first = layerByHand(weights, "sets", x, (item, set) =>
        sets[set].every((skill) => requires(item, skill)),
      );
      const second = layerByHand(weights, "interactions", first.map(Math.tanh)).map(Math.tanh);
      return layerByHand(
        weights,
        "skills",
        main.map((value, skill) => value + second[skill]),
      ).map(sigmoid);
    });
    expect(largestGap(found.mastery, mastery)).toBeLessThan(1e-5);
  });

  it.each([
    ["one item and one skill", { itemCount: 1, skillCount: 1, maxSkills: 1 }],
    ["no interactions", { itemCount: 12, skillCount: 3, maxSkills: 1 }],
    ["50 skills", { itemCount: 150, skillCount: 50, maxSkills: 3 }],
  ])("handles %s", async (_, size) => {
    const { exam, unseen } = simulatedCase({ ...recipe, qMatrix: size, labelled: 5 }, 500, 6);
    expect((await accuracy(await fitBiQnn(exam, fitOptions(1)), unseen)).aar).toBeGreaterThan(0.84);
  });
});

describeWithData("Bi-QNN on 100 labelled ECPE students", () => {
  it("agrees with the reference at 0.9 or better, and better than before fine-tuning", async () => {
    const { exam, unseen } = await ecpeClass(dataPath());
    const { aar } = await accuracy(await fitBiQnn(exam, fitOptions(1)), unseen);
    expect(aar).toBeGreaterThanOrEqual(0.9);
    expect(aar).toBeGreaterThan(
      (await accuracy(await fitBiQnn(withoutLabels(exam), fitOptions(1)), unseen)).aar,
    );
  });
});
