import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { selectStudents } from "../../../shared/kinds/mastery/data/exam.ts";
import { classicalObstacle } from "../../../shared/kinds/mastery/methods/classical/cost.ts";
import { fitClassical } from "../../../shared/kinds/mastery/methods/classical/fit.ts";
import { profilePosterior, skillMastery } from "../../../shared/kinds/mastery/model/posterior.ts";
import { profileSpace } from "../../../shared/kinds/mastery/model/profiles.ts";
import { correlation, mean, range, sum } from "../../../shared/numerics/statistics.ts";
import { dataPath, describeWithData } from "../../support/public-data.ts";
import { diagnose, fitOptions } from "../classifiers.ts";
import { asMarked, publicExam, RULES, reverseItem, simulated } from "./exams.ts";

const fitted = (rule, exam, { seed = 1, monotone = false } = {}) =>
  fitClassical(rule, asMarked(exam), { ...fitOptions(seed), monotone });

/** In double precision, one student at a time. */
function logLikelihoodByHand(model, { answers, studentCount, itemSkills }) {
  const posteriorOf = profilePosterior(model);
  return sum(
    range(studentCount).map((student) => posteriorOf(answers, student * itemSkills.length).logLikelihood),
  );
}

/** The change in chance from each pattern to each with one more skill. */
const rises = (chances) =>
  chances.flatMap((chance, pattern) =>
    range(Math.log2(chances.length)).flatMap((bit) =>
      (pattern >> bit) & 1 ? chance - chances[pattern - 2 ** bit] : [],
    ),
  );

describeWithData("classical fits beside R's GDINA", () => {
  const cases = ["ecpe", "mdm", "pie", "dtmr"].flatMap((name) => RULES.map((rule) => [name, rule]));
  it.each(cases)("reach its maximum on %s under %s", async (name, rule) => {
    const { exam } = await publicExam(dataPath("exams", name));
    const reference = JSON.parse(readFileSync(dataPath("reference", name, "reference.json"), "utf8"));
    const { logLik, npar, AIC, BIC } = reference.models[rule.toUpperCase()];
    const { fit } = await fitted(rule, exam);
    expect(fit).toMatchObject({ parameters: npar, converged: true });
    expect(fit.logLikelihood).toBeCloseTo(logLik, 1);
    expect(fit.aic).toBeCloseTo(AIC, 1);
    expect(fit.bic).toBeCloseTo(BIC, 1);
  });

  it("pass the local maximum of fraction subtraction, whatever the seed", async () => {
    const { exam } = await publicExam(dataPath("exams", "fraction"));
    for (const seed of [0, 1, 2, 3]) {
      expect((await fitted("gdina", exam, { seed })).fit.logLikelihood).toBeGreaterThan(-4190);
    }
  });
});

describe("classical fits beside R's CDM", () => {
  const folder = "test/fixtures/reference";
  const [, ...fits] = readFileSync(`${folder}/cdm.csv`, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  it.each(fits)("reach its maximum under %s", async (rule, logLikelihood, parameters, ...prevalences) => {
    const { fit, responseModel } = await fitted(rule, (await publicExam(folder)).exam);
    expect(fit.parameters).toBe(Number(parameters));
    expect(fit.logLikelihood).toBeCloseTo(Number(logLikelihood), 1);
    const found = skillMastery(responseModel.population.shares, profileSpace(responseModel));
    for (const [skill, share] of prevalences.entries()) expect(found[skill]).toBeCloseTo(Number(share), 2);
  });
});

describe("classical fits", () => {
  it.each(RULES)("recover a known %s model through missing answers", async (rule) => {
    const { exam, truth } = simulated(
      { rule, studentCount: 8000, skillCount: 3, maxSkills: 2, missing: 0.2 },
      rule,
    );
    const { responseModel, fit } = await fitted(rule, exam);
    const errors = truth.chances
      .flat()
      .map((chance, cell) => Math.abs(chance - responseModel.chances.flat()[cell]));
    // A pattern has about 1,000 answers or more, so its standard error is at most about 0.02.
    expect(mean(errors)).toBeLessThan(0.02);
    expect(fit.logLikelihood).toBeGreaterThan(logLikelihoodByHand(truth, exam));
  });

  it("report the likelihood of the model and of the graph that they return, for any small exam", async () => {
    const recipes = fc.record({
      studentCount: fc.integer({ min: 1, max: 60 }),
      skillCount: fc.integer({ min: 1, max: 4 }),
      itemCount: fc.integer({ min: 4, max: 10 }),
      missing: fc.constantFrom(0, 0.4),
    });
    const holds = fc.asyncProperty(
      recipes,
      fc.constantFrom(...RULES),
      fc.boolean(),
      async (recipe, rule, monotone) => {
        const { exam } = simulated(recipe, JSON.stringify(recipe));
        const found = await fitted(rule, exam, { monotone });
        const { chances, population } = found.responseModel;
        expect(found.fit.logLikelihood).toBeCloseTo(logLikelihoodByHand(found.responseModel, exam), 3);
        expect(sum((await diagnose(found, exam.answers)).logLikelihood)).toBeCloseTo(
          found.fit.logLikelihood,
          2,
        );
        expect(chances.flat().every((chance) => chance > 0 && chance < 1)).toBe(true);
        expect(sum(population.shares)).toBeCloseTo(1, 9);
        if (monotone) expect(Math.min(...chances.flatMap(rises))).toBeGreaterThanOrEqual(0);
      },
    );
    await fc.assert(holds, { seed: 1, numRuns: 30 });
  });

  it("count repeated students, booklets and a raced sample as the students they are", async () => {
    const { exam: few } = simulated({ studentCount: 1500, skillCount: 9, itemCount: 27, rule: "dina" });
    few.answers.forEach((_, at) => {
      if (Math.floor((at % 27) / 9) === Math.floor(at / 27) % 3) few.answers[at] = 0;
    });
    const exam = selectStudents(few, [...range(1500), ...range(700)]);
    const { fit, responseModel } = await fitted("dina", exam);
    expect(fit.logLikelihood).toBeCloseTo(logLikelihoodByHand(responseModel, exam), 2);
  });

  it.each(RULES)("flatten a reversed item under %s only when asked to be monotone", async (rule) => {
    const { exam } = simulated({ rule, studentCount: 500 }, rule);
    reverseItem(exam, 19);
    const [free, held] = [await fitted(rule, exam), await fitted(rule, exam, { monotone: true })];
    const span = ({ responseModel: { chances } }) => chances[19].at(-1) - chances[19][0];
    expect(span(free)).toBeLessThan(-0.3);
    expect(Math.min(...held.responseModel.chances.flatMap(rises))).toBeGreaterThanOrEqual(0);
    expect(held.fit.logLikelihood).toBeLessThan(free.fit.logLikelihood);
  });

  it.each(RULES)("keep mastered as the better state when %s meets items that say otherwise", async (rule) => {
    // The first skill's one item of its own is miskeyed, and the rule behind the answers is the opposite one.
    const { exam, profiles } = simulated(
      { rule: rule === "dino" ? "dina" : "dino", studentCount: 600 },
      "turned",
    );
    reverseItem(exam, 0);
    for (const seed of [1, 2, 3]) {
      const { mastery } = await diagnose(await fitted(rule, exam, { seed }), exam.answers);
      for (const skill of range(4)) {
        const ofSkill = (values) => values.filter((_, at) => at % 4 === skill);
        expect(correlation(ofSkill(mastery), ofSkill(profiles))).toBeGreaterThan(0.3);
      }
    }
  });

  it("give equal shares to profiles that no item tells apart", async () => {
    const qMatrix = { skillCount: 2, itemSkills: [[0], [0], [0], [0, 1], [0, 1], [0, 1]] };
    const { population } = (await fitted("dina", simulated({ qMatrix, rule: "dina" }).exam)).responseModel;
    expect(population.shares[0b10]).toBeCloseTo(population.shares[0b00], 6);
  });

  it("repeat exactly for a seed, and ignore labels", async () => {
    const { exam } = simulated({ studentCount: 80, labelled: 40 });
    const unlabelled = { ...exam, labels: new Int8Array(exam.labels.length) };
    const { graph, fit, responseModel } = await fitted("gdina", exam);
    expect(await fitted("gdina", unlabelled)).toMatchObject({ graph, fit, responseModel });
  });
});

describe("the obstacle to a classical fit", () => {
  const sized = (studentCount, itemCount, skillCount, width = 1) => ({
    studentCount,
    skillCount,
    itemSkills: range(itemCount).map(() => range(width)),
    answers: new Int8Array(0),
  });

  it("is absent at the sizes that run", () => {
    expect(classicalObstacle("gdina", sized(1_000_000, 30, 6))).toBeUndefined();
    expect(classicalObstacle("gdina", sized(5000, 200, 12))).toBeUndefined();
  });

  it("names the limit that a size passes", () => {
    expect(classicalObstacle("dina", sized(100, 30, 13))).toMatch(/up to 12 skills, and there are 13/);
    expect(classicalObstacle("dina", sized(1_000_000, 1000, 3))).toMatch(/GB of memory/);
    expect(classicalObstacle("dina", sized(1_000_000, 100, 12))).toMatch(/minutes/);
    expect(classicalObstacle("gdina", sized(100, 30, 12, 12), true)).toMatch(/minutes/);
  });
});
