import { describe, expect, it, vi } from "vitest";
import { augmentFromLabels, labelsOnly } from "../../../shared/kinds/mastery/methods/sdcm-da/augment.ts";
import { fitSdcmNetwork } from "../../../shared/kinds/mastery/methods/sdcm-da/network.ts";
import { fitSdcmSvm, fitSkillRule } from "../../../shared/kinds/mastery/methods/sdcm-da/svm.ts";
import { answerMeans } from "../../../shared/kinds/mastery/methods/training-rows.ts";
import { drawStudents } from "../../../shared/kinds/mastery/model/draw-students.ts";
import { trainNetwork } from "../../../shared/network/train.ts";
import { sigmoid } from "../../../shared/numerics/probability.ts";
import { seededRandom } from "../../../shared/numerics/random.ts";
import { mean, range } from "../../../shared/numerics/statistics.ts";
import { largestGap } from "../../support/onnx.ts";
import { dataPath, describeWithData } from "../../support/public-data.ts";
import {
  accuracy,
  centredByHand,
  diagnose,
  ecpeClass,
  fitOptions,
  GOOD_ITEMS,
  layerByHand,
  MEDIUM_ITEMS,
  simulatedCase,
} from "../classifiers.ts";

vi.mock("../../../shared/network/train.ts", { spy: true });

const CLASSIFIERS = { network: fitSdcmNetwork, svm: fitSdcmSvm };

function fit(classifier, exam, seed = 1, makeRows = augmentFromLabels) {
  const options = fitOptions(seed);
  return classifier(makeRows(exam, options.random), options);
}

const clean = simulatedCase({ ...MEDIUM_ITEMS, rater: {} }, 1000, "clean");

describe("the published cells", () => {
  // One replication has a standard deviation near 0.02, so the mean of a few is well inside the bound.
  it.each([
    ["network", 0.64, MEDIUM_ITEMS, 12],
    ["network", 0.93, GOOD_ITEMS, 8],
    ["svm", 0.9, GOOD_ITEMS, 8],
  ])("the %s is within 0.03 of a PAR of %f", async (name, published, recipe, replications) => {
    const pars = [];
    for (const seed of range(replications)) {
      const { exam, unseen } = simulatedCase(recipe, 2000, "published", seed);
      pars.push((await accuracy(await fit(CLASSIFIERS[name], exam, seed), unseen)).par);
    }
    expect(Math.abs(mean(pars) - published)).toBeLessThan(0.03);
  });
});

describe.each(Object.entries(CLASSIFIERS))("the %s", (_, classifier) => {
  it("beats its labels-only baseline when many labels are wrong", async () => {
    const { exam, unseen } = simulatedCase(MEDIUM_ITEMS, 2000, "baseline");
    const baseline = await accuracy(await fit(classifier, exam, 1, labelsOnly), unseen);
    expect((await accuracy(await fit(classifier, exam), unseen)).par).toBeGreaterThan(baseline.par + 0.1);
  });

  it("does not read an unanswered item as wrong", async () => {
    const fitted = await fit(classifier, clean.exam);
    const firstSkillRight = Int8Array.from(clean.exam.itemSkills, (skills) => Number(skills.join() === "0"));
    const { mastery } = await diagnose(fitted, firstSkillRight);
    expect(mastery[0]).toBeGreaterThan(0.7);
    for (const other of mastery.slice(1)) expect(Math.abs(other - 0.5)).toBeLessThan(0.15);
    expect(Math.max(...(await diagnose(fitted, new Int8Array(30).fill(-1))).mastery)).toBeLessThan(0.15);
  });

  it("is calibrated on new students of the model it was taught from", async () => {
    const fitted = await fit(classifier, clean.exam);
    const { answers, profiles } = drawStudents(seededRandom("new"), fitted.responseModel, 5000);
    const { mastery } = await diagnose(fitted, answers);
    const gaps = new Float64Array(10);
    mastery.forEach((chance, cell) => {
      gaps[Math.min(9, Math.floor(10 * chance))] += (chance - Number(profiles[cell] > 0)) / mastery.length;
    });
    expect(gaps.reduce((total, gap) => total + Math.abs(gap), 0)).toBeLessThan(0.025);
  });

  it("learns from labels that each judge only some skills", async () => {
    const labels = clean.exam.labels.map((label, cell) => (cell % 7 < 2 ? 0 : label));
    for (const makeRows of [augmentFromLabels, labelsOnly]) {
      const fitted = await fit(classifier, { ...clean.exam, labels }, 1, makeRows);
      expect((await accuracy(fitted, clean.unseen)).aar).toBeGreaterThan(0.82);
    }
  });

  it.each([1, -1])("still tells students apart when every label is %i", async (label) => {
    const exam = { ...clean.exam, labels: clean.exam.labels.map(() => label) };
    const extremes = Int8Array.from(range(60), (cell) => (cell < 30 ? 1 : -1));
    expect([...(await diagnose(await fit(classifier, exam), extremes)).profile].join("")).toBe(
      "111111000000",
    );
    const { profile } = await diagnose(await fit(classifier, exam, 1, labelsOnly), extremes);
    expect([...profile]).toEqual(range(12).map(() => Number(label > 0)));
  });

  it("handles one item, one skill and a skill that nobody judged", async () => {
    const marks = Int8Array.of(1, 1, -1, -1);
    const tiny = { skillCount: 1, itemSkills: [[0]], studentCount: 4, answers: marks, labels: marks };
    const unjudged = {
      skillCount: 2,
      itemSkills: [[0], [1]],
      studentCount: 1,
      answers: Int8Array.of(1, 1),
      labels: Int8Array.of(1, 0),
    };
    for (const makeRows of [augmentFromLabels, labelsOnly]) {
      expect([...(await diagnose(await fit(classifier, tiny, 1, makeRows), marks)).profile]).toEqual([
        1, 1, 0, 0,
      ]);
      const { mastery } = await diagnose(await fit(classifier, unjudged, 1, makeRows), marks);
      expect(mastery.every((chance) => chance >= 0 && chance <= 1)).toBe(true);
    }
  });

  it("handles 50 skills", async () => {
    const qMatrix = { itemCount: 200, skillCount: 50, maxSkills: 2 };
    const { exam, unseen } = simulatedCase({ ...MEDIUM_ITEMS, qMatrix, rater: {} }, 300, "many");
    expect((await accuracy(await fit(classifier, exam), unseen)).aar).toBeGreaterThan(0.85);
  });

  it("gives the same file for the same seed", async () => {
    expect((await fit(classifier, clean.exam)).graph).toEqual((await fit(classifier, clean.exam)).graph);
  });
});

describe("the exported files", () => {
  const rows = augmentFromLabels(clean.exam, seededRandom("rows"), 2000);
  const answers = rows.answers.slice(0, 50 * 30);
  const inputs = centredByHand(answers, rows.answers, 30);

  it("give the trained 30-9-6 network's outputs", async () => {
    const found = await diagnose(await fitSdcmNetwork(rows, fitOptions(1)), answers);
    const weights = vi.mocked(trainNetwork).mock.settledResults.at(-1).value;
    expect(weights["hidden.bias"]).toHaveLength(9);
    const mastery = inputs.map((x) =>
      layerByHand(weights, "skills", layerByHand(weights, "hidden", x).map(Math.tanh)).map((z, skill) =>
        x.some((answer, item) => answer !== 0 && clean.exam.itemSkills[item].includes(skill))
          ? sigmoid(z)
          : 0.5,
      ),
    );
    expect(largestGap(found.mastery, mastery.flat())).toBeLessThan(1e-5);
    expect([...found.profile]).toEqual(mastery.flat().map((chance) => Number(chance > 0.5)));
    const confidence = mastery.map((row) => row.reduce((product, p) => product * Math.max(p, 1 - p), 1));
    expect(largestGap(found.confidence, confidence)).toBeLessThan(1e-5);
  });

  it("give the fitted SVMs' outputs, each from its own skill's items", async () => {
    const found = await diagnose(await fitSdcmSvm(rows, fitOptions(1)), answers);
    const { random } = fitOptions(1);
    const rules = range(6).map((skill) =>
      fitSkillRule(rows, skill, answerMeans(rows.answers, 30).means, random),
    );
    expect(rules[0].items).toEqual([0, 6, 12, 13, 15, 18, 22, 27]);
    const mastery = inputs.flatMap((x) =>
      rules.map(({ items, weights, intercept }) =>
        sigmoid(items.reduce((z, item, at) => z + weights[at] * x[item], intercept)),
      ),
    );
    expect(largestGap(found.mastery, mastery)).toBeLessThan(1e-5);
  });
});

describeWithData("100 labelled ECPE students", () => {
  it.each([
    ["network", 0.86],
    ["svm", 0.84],
  ])("the %s agrees with the reference at %f or better, whatever the seed", async (name, target) => {
    const { exam, unseen } = await ecpeClass(dataPath());
    for (const seed of range(5)) {
      expect((await accuracy(await fit(CLASSIFIERS[name], exam, seed), unseen)).aar).toBeGreaterThanOrEqual(
        target,
      );
    }
  });
});
