import { readFileSync } from "node:fs";
import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { ResponseWriter } from "../../../shared/contracts/response-writer.ts";
import { rightOrWrong } from "../../../shared/contracts/responses.ts";
import { chanceInterval } from "../../../shared/kinds/mastery/checks/likelihood/estimates.ts";
import { checkTables } from "../../../shared/kinds/mastery/checks/tables.ts";
import { selectCells, selectStudents } from "../../../shared/kinds/mastery/data/exam.ts";
import { seededRandom } from "../../../shared/numerics/random.ts";
import { mean, range } from "../../../shared/numerics/statistics.ts";
import { holm } from "../../../shared/numerics/tails.ts";
import { csvBytes } from "../../../shared/tables/write.ts";
import { dataPath, describeWithData } from "../../support/public-data.ts";
import { publicExam, simulated, withDif } from "../classical/exams.ts";
import { covered, reviewed } from "./reviewed.ts";

const reference = (...path) => JSON.parse(readFileSync(dataPath("reference", ...path), "utf8"));

describeWithData("G-DINA on ECPE, beside R", () => {
  let [review, exam, names, expected] = [];
  beforeAll(async () => {
    ({ exam, names } = await publicExam(dataPath("exams", "ecpe")));
    review = await reviewed(exam, "gdina", { names, thorough: true });
    expected = reference("ecpe", "more-models.json");
  });

  it("has GDINA's M2 and RMSEA2", () => {
    const { M2, df, RMSEA2, RMSEA2_CI90 } = expected.gdina.fit;
    expect(review.fit).toMatchObject({
      m2: expect.closeTo(M2, 1),
      m2Df: df,
      rmsea2: expect.closeTo(RMSEA2, 4),
    });
    const { low, high } = review.checks.classical.absoluteFit;
    expect([low, high]).toEqual(RMSEA2_CI90.map((end) => expect.closeTo(end, 4)));
    expect(review.codes).toEqual(["qmatrix-suggestions"]);
  });

  it("chooses GDINA's rules, but for E17, where the shares' errors keep dino from being rejected", () => {
    const differing = review.checks.classical.ruleChoices.filter(
      ({ item, chosen }) => chosen.toUpperCase() !== expected.wald_rule_by_item[names.items.indexOf(item)],
    );
    expect(review.checks.classical.ruleChoices).toHaveLength(9);
    expect(differing).toMatchObject([{ item: "E17", chosen: "dino" }]);
  });

  it("has the consistency of CDM::cdm.est.class.accuracy", () => {
    // CDM 8.3 at its default tolerance, which stops a little short of the maximum.
    const { skills, profile } = review.checks.classical.consistency;
    [0.832, 0.804, 0.854, 0.661].forEach((value, at) => {
      expect(Math.abs([...skills, profile][at] - value)).toBeLessThan(0.01);
    });
  });

  it("leaves M2 out of a default run, and says how to get it", async () => {
    const { fit, checks } = await reviewed(exam, "gdina", { names });
    expect(fit.m2).toBeUndefined();
    expect(checks.omitted).toContainEqual({ check: "M2", reason: expect.stringContaining("--method gdina") });
  });

  it("finds the better of two near maxima in its first 350 students, and reports the other", async () => {
    const part = selectStudents(exam, range(350));
    const { fit, checks, codes } = await reviewed(part, "gdina", { thorough: true });
    expect(fit.logLikelihood).toBeCloseTo(-4541.89, 1);
    expect(checks.classical.rival.gap).toBeCloseTo(1.2, 1);
    expect(codes).toContain("rival-maximum");
  });
});

describeWithData("other exams", () => {
  it("give GDINA's standard errors under DINA", async () => {
    const { exam } = await publicExam(dataPath("courses", "probability"), "1 before/responses.csv");
    const first = {
      ...exam,
      itemSkills: exam.itemSkills.slice(0, 12),
      answers: selectCells(exam.answers, 24, range(exam.studentCount), range(12)),
    };
    const { parameters } = (await reviewed(first, "dina", { thorough: true })).checks.classical;
    const errors = reference("probability", "reference.json").time1_dina_GDINA.guess_slip_SE_complete_OPG;
    expect(parameters.map(({ standardError }) => standardError)).toEqual(
      errors.flatMap(({ se_guess, se_slip }) => [se_guess, se_slip].map((error) => expect.closeTo(error, 2))),
    );
  });

  it("say that a questionnaire of situations fits poorly, and know its prevalences despite chances on the bound", async () => {
    const { exam } = await publicExam(dataPath("exams", "verbal-aggression"));
    const { codes, checks } = await reviewed(exam, "gdina", { thorough: true, graded: true });
    expect(codes).toContain("poor-fit");
    // With skills known, 316 students would give 0.028.
    for (const error of checks.classical.prevalenceErrors)
      expect(error).toSatisfy((value) => value > 0.028 && value < 0.06);
  });
});

describe("the tests of a classical fit", () => {
  const SIZE = { studentCount: 800, itemCount: 12, skillCount: 3, maxSkills: 2 };

  it("accept the true rule through missing answers, and cover its chances", async () => {
    const { exam, truth } = simulated({ ...SIZE, rule: "acdm", missing: 0.2 });
    const { checks } = await reviewed(exam, "acdm", { thorough: true });
    expect(checks.classical.absoluteFit.p).toBeGreaterThan(0.05);
    expect(mean(covered(checks, truth))).toBeGreaterThan(0.88);
  });

  it("reject a Q-matrix that lacks a skill, and name the right rule for each item", async () => {
    const { exam } = simulated({ ...SIZE, rule: "dino" });
    const itemSkills = exam.itemSkills.map((skills) => [
      ...new Set(skills.map((skill) => Math.min(skill, 1))),
    ]);
    const merged = await reviewed({ ...exam, skillCount: 2, itemSkills }, "dino", { thorough: true });
    expect(merged.checks.classical.absoluteFit.p).toBeLessThan(1e-6);
    const { ruleChoices } = (await reviewed(exam, "gdina", { thorough: true })).checks.classical;
    expect(mean(ruleChoices.map(({ chosen }) => Number(chosen === "dino")))).toBeGreaterThan(0.7);
  });

  it("find an item that is harder for one group, and no other, though the groups differ in skill", async () => {
    const { exam, groups, prevalence } = withDif(
      simulated({ ...SIZE, itemCount: 21, rule: "dina" }),
      { item: 4, loss: 0.4 },
      seededRandom("dif"),
    );
    const { checks, codes } = await reviewed(exam, "dina", { thorough: true, groups });
    const found = checks.classical.dif.items.filter(({ adjustedP }) => adjustedP < 0.05);
    expect(found).toMatchObject([{ item: "Q05", df: 2 }]);
    expect(found[0].shares[0] - found[0].shares[1]).toBeGreaterThan(0.08);
    expect(codes).toContain("dif");
    for (const [at, share] of prevalence.entries())
      expect(Math.abs(checks.groups[at].prevalence[0] - share)).toBeLessThan(0.06);
  });

  it("are finite and plain JSON under any rule, with part marks, prerequisites, gaps and constant items", async () => {
    const cases = fc.record({
      rule: fc.constantFrom("gdina", "dina", "acdm", "llm", "rrum"),
      monotone: fc.boolean(),
      chain: fc.boolean(),
      missing: fc.constantFrom(0, 0.3),
      credits: fc.constantFrom([1], [0.3, 1], [0.2, 0.4]),
    });
    const holds = fc.asyncProperty(cases, async ({ rule, monotone, credits, ...recipe }) => {
      const { exam, truth } = simulated({
        ...SIZE,
        studentCount: 160,
        itemCount: 9,
        skillCount: 2,
        ...recipe,
      });
      const writer = new ResponseWriter(9, 160);
      exam.answers.forEach((mark, at) => {
        if (mark !== 0)
          writer.add(at % 9, at % 9 === 8 ? 1 : mark > 0 ? credits[Math.floor(at / 7) % credits.length] : 0);
        if (at % 9 === 8) writer.endStudent();
      });
      const responses = writer.finish();
      const graded = {
        ...exam,
        prerequisites: truth.prerequisites,
        responses,
        answers: rightOrWrong(responses),
      };
      const groups = range(160).map((student) => "AB"[student % 2]);
      const { checks, fit } = await reviewed(graded, rule, {
        monotone,
        groups,
        thorough: true,
        graded: true,
      });
      expect(JSON.parse(JSON.stringify(checks))).toEqual(checks);
      for (const sheet of Object.values(checkTables(checks, fit)))
        expect(String(csvBytes(sheet))).not.toMatch(/NaN|undefined/);
    });
    await fc.assert(holds, { seed: 1, numRuns: 5 });
  });

  it("give Wilson's interval where patterns are known, and Wald's where they are not", () => {
    // prop.test(3, 20, correct = FALSE) in R.
    expect(chanceInterval(0.15, Math.sqrt((0.15 * 0.85) / 20), 20)).toEqual({
      low: expect.closeTo(0.0524, 4),
      high: expect.closeTo(0.3604, 4),
    });
    expect(chanceInterval(0.4, 0.1, 1e9)).toEqual({
      low: expect.closeTo(0.204, 4),
      high: expect.closeTo(0.596, 4),
    });
  });

  it("adjust as R's p.adjust does", () => {
    expect(holm([0.04, 0.01, 0.03, 0.5])).toEqual([0.09, 0.04, 0.09, 0.5].map((p) => expect.closeTo(p, 9)));
  });
});
