import { describe, expect, it } from "vitest";
import { responsesOfMarks } from "../../../shared/contracts/response-writer.ts";
import { fitBayes } from "../../../shared/kinds/mastery/methods/bayes/fit.ts";
import { posteriorGraph } from "../../../shared/kinds/mastery/model/posterior-graph.ts";
import { drawClassroom } from "../../../shared/kinds/mastery/simulation/classroom.ts";
import { randomIndex, seededRandom } from "../../../shared/numerics/random.ts";
import { mean, range, sum } from "../../../shared/numerics/statistics.ts";
import { accuracy, diagnose, fitOptions, simulatedCase } from "../classifiers.ts";

const CLASSROOM = {
  qMatrix: { itemCount: 20, skillCount: 4, maxSkills: 3 },
  rule: "mixed",
  slipAndGuess: [0.05, 0.25],
  correlation: 0.4,
  studentCount: 150,
} as const;

async function fitted(changes, ...seed) {
  const simulated = simulatedCase({ ...CLASSROOM, ...changes }, 2000, ...seed);
  return { ...simulated, fit: await fitBayes(simulated.exam, fitOptions(1)) };
}

const withResponses = (exam) => ({
  ...exam,
  responses: responsesOfMarks(exam.answers, exam.itemSkills.length),
});

const limitOf = ({ truth, unseen }) =>
  accuracy({ graph: posteriorGraph(truth), responseModel: truth }, unseen);

/** Random answers with the one-skill items set to wrong, unanswered and right in turn. */
async function expectRightNeverLowers(fit) {
  const { itemSkills, skillCount } = fit.responseModel;
  const random = seededRandom("monotone");
  const cases = itemSkills.flatMap((skills, item) => (skills.length === 1 ? range(12).map(() => item) : []));
  const rows = cases.flatMap((item) => {
    const others = itemSkills.map(() => randomIndex(random, 3) - 1);
    return [-1, 0, 1].flatMap((mark) => others.with(item, mark));
  });
  const { mastery } = await diagnose(fit, Int8Array.from(rows));
  expect(mastery.every((probability) => probability >= 0 && probability <= 1)).toBe(true);
  cases.forEach((item, index) => {
    const [wrong, none, right] = range(3).map(
      (row) => mastery[(3 * index + row) * skillCount + itemSkills[item][0]],
    );
    // The graph works in single precision.
    expect(Math.min(right - none, none - wrong)).toBeGreaterThan(-1e-5);
  });
}

describe("bayes", () => {
  it("comes near the limit without labels, with intervals that cover the truth", async () => {
    const covered = [];
    for (const seed of [1, 2, 3, 4]) {
      const run = await fitted({}, seed);
      const { fit, truth, unseen } = run;
      expect((await accuracy(fit, unseen)).par).toBeGreaterThan((await limitOf(run)).par - 0.04);
      const [low, high] = [fit.intervals.low.flat(), fit.intervals.high.flat()];
      covered.push(...truth.chances.flat().map((p, at) => Number(low[at] <= p && p <= high[at])));
      expect(mean(high) - mean(low)).toBeLessThan(0.35);
      expect(fit.labelDoubts).toBeUndefined();
    }
    // An item's patterns miss together, so one exam's coverage varies by 0.045 and four exams' by half that.
    expect(mean(covered)).toBeGreaterThan(0.89);
  });

  it("finds a lenient rater, and doubts the labels that are wrong", async () => {
    const rater = { falseMastered: 0.35, falseNotMastered: 0.02 };
    const { exam, profiles } = drawClassroom(seededRandom(2), { ...CLASSROOM, labelled: 100, rater });
    const { fit, labelDoubts } = await fitBayes(exam, fitOptions(1));
    expect(Math.abs(Number(fit.falseMasteredRate) - 0.35)).toBeLessThan(0.1);
    expect(fit.falseNotMasteredRate).toBeLessThan(0.08);
    const doubtsWhere = (agreement) =>
      labelDoubts.filter((_, at) => exam.labels[at] * profiles[at] === agreement);
    expect(mean(doubtsWhere(-1))).toBeGreaterThan(0.65);
    expect(mean(doubtsWhere(1))).toBeLessThan(0.1);
    expect(sum(doubtsWhere(0))).toBe(0);
  });

  it("learns a chain of prerequisites", async () => {
    const { population } = (await fitted({ chain: true }, 3)).fit.responseModel;
    const shares = population.form === "listed" ? population.shares : [];
    expect(sum([0, 1, 3, 7, 15].map((profile) => shares[profile]))).toBeGreaterThan(0.93);
  });

  it("doubts a misfiled item, yet keeps the teacher's Q-matrix and the promise about it", async () => {
    const { exam } = simulatedCase({ ...CLASSROOM, rule: "dina" }, 1, 4);
    const itemSkills = exam.itemSkills.with(0, [1]);
    const fit = await fitBayes({ ...exam, itemSkills }, fitOptions(1));
    expect(fit.requirementChances[0][0]).toBeGreaterThan(0.9);
    expect(fit.requirementChances[1]).toEqual([0, 1, 0, 0].map((required) => expect.closeTo(required, 0.7)));
    expect(fit.responseModel.itemSkills).toEqual(itemSkills);
    await expectRightNeverLowers(fit);
  });

  it("takes in a large cohort by stages, and recovers its items", async () => {
    const { fit, truth } = await fitted({ studentCount: 30_000 }, 5);
    const found = fit.responseModel.chances.flat();
    expect(mean(truth.chances.flat().map((p, at) => Math.abs(p - found[at])))).toBeLessThan(0.012);
    expect(mean(fit.intervals.high.flat()) - mean(fit.intervals.low.flat())).toBeLessThan(0.04);
  });

  it("passes beliefs among many skills, where a right answer never lowers its own skill", async () => {
    const qMatrix = { itemCount: 56, skillCount: 14, maxSkills: 3 };
    const { fit, unseen } = await fitted({ qMatrix, wrongEntries: 0.01, labelled: 10 }, 6);
    expect(fit.responseModel.population.form).toBe("ability");
    expect((await accuracy(fit, unseen)).aar).toBeGreaterThan(0.9);
    await expectRightNeverLowers(fit);
  });

  it("gives the same file for the same seed", async () => {
    const small = { studentCount: 10, labelled: 4, qMatrix: { itemCount: 4, skillCount: 2, maxSkills: 2 } };
    expect((await fitted(small, 7)).fit).toEqual((await fitted(small, 7)).fit);
  });
});

describe("bayes on awkward exams", () => {
  const small = {
    ...CLASSROOM,
    qMatrix: { itemCount: 9, skillCount: 3, maxSkills: 2 },
    studentCount: 25,
    labelled: 25,
  };
  const exam = (changes = {}) => simulatedCase({ ...small, ...changes }, 1, 8).exam;
  const usual = exam();
  const withItem = (mark) => ({
    ...usual,
    answers: usual.answers.map((old, at) => (at % 9 === 0 ? mark(old) : old)),
  });

  it.each([
    ["one student, item and skill", exam({ studentCount: 1, qMatrix: { skillCount: 1, itemSkills: [[0]] } })],
    [
      "one item of twelve skills",
      exam({ studentCount: 3, rule: "acdm", qMatrix: { skillCount: 12, itemSkills: [range(12)] } }),
    ],
    ["labels all alike", { ...usual, labels: usual.labels.map(() => 1) }],
    ["labels all reversed", { ...usual, labels: usual.labels.map((label) => -label) }],
    ["one skill labelled", { ...usual, labels: usual.labels.map((label, at) => (at % 3 ? 0 : label)) }],
    ["86% missing", exam({ missing: 0.86 })],
    ["every answer right", { ...usual, answers: usual.answers.map(() => 1) }],
    ["an item that all got wrong", withItem(() => -1)],
    ["an item that nobody answered", withItem(() => 0)],
  ])("stays sound with %s", async (_, awkward) => {
    const fit = await fitBayes(withResponses(awkward), fitOptions(1));
    const [low, high] = [fit.intervals.low.flat(), fit.intervals.high.flat()];
    expect(
      fit.responseModel.chances
        .flat()
        .every((p, at) => 0 < low[at] && low[at] <= p && p <= high[at] && high[at] < 1),
    ).toBe(true);
    expect(Object.values(fit.fit).every(Number.isFinite)).toBe(true);
    await expectRightNeverLowers(fit);
    const items = awkward.itemSkills.length;
    const { mastery } = await diagnose(
      fit,
      Int8Array.from(range(2 * items), (at) => (at < items ? -1 : 1)),
    );
    expect(mastery[awkward.skillCount]).toBeGreaterThan(mastery[0]);
  });

  it("never turns a skill upside down, though all its items have wrong keys", async () => {
    const random = seededRandom("keys", 2);
    const itemSkills = [...range(12).map((item) => [item % 2]), [0, 2], [0, 2]];
    const isRight = (student, item) =>
      (student % 2 === Number(item < 12)) !== random() < (item < 12 ? 0.08 : 0.3);
    const answers = Int8Array.from(range(150 * 14), (at) => (isRight(Math.floor(at / 14), at % 14) ? 1 : -1));
    const exam = { skillCount: 3, itemSkills, studentCount: 150, answers, labels: new Int8Array(450) };
    const fit = await fitBayes(withResponses(exam), fitOptions(1));
    const { mastery } = await diagnose(
      fit,
      Int8Array.from(range(28), (at) => (at < 14 ? -1 : 1)),
    );
    for (const skill of range(3)) expect(mastery[3 + skill]).toBeGreaterThan(mastery[skill]);
  });

  it("gives an item with a wrong key almost no say", async () => {
    const { exam: sound } = simulatedCase(CLASSROOM, 1, 9);
    const answers = sound.answers.map((mark, at) => (at % 20 === 0 ? -mark : mark));
    const [guess, top] = (await fitBayes(withResponses({ ...sound, answers }), fitOptions(1))).responseModel
      .chances[0];
    expect(top - guess).toBeGreaterThanOrEqual(0);
    expect(top - guess).toBeLessThan(0.1);
  });
});
