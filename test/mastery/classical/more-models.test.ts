import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ResponseWriter } from "../../../shared/contracts/response-writer.ts";
import { NOT_GIVEN, SKIPPED } from "../../../shared/contracts/responses.ts";
import { fitClassical } from "../../../shared/kinds/mastery/methods/classical/fit.ts";
import { LINKS } from "../../../shared/kinds/mastery/methods/classical/rules.ts";
import { runDiagnoses } from "../../../shared/kinds/mastery/model/diagnosis.ts";
import { profilePosterior, skillMastery } from "../../../shared/kinds/mastery/model/posterior.ts";
import { profileSpace } from "../../../shared/kinds/mastery/model/profiles.ts";
import { openSession } from "../../../shared/network/session.ts";
import { seededRandom } from "../../../shared/numerics/random.ts";
import { mean, range } from "../../../shared/numerics/statistics.ts";
import { dataPath, describeWithData } from "../../support/public-data.ts";
import { fitOptions } from "../classifiers.ts";
import { publicExam, simulated } from "./exams.ts";

const reference = (...path) => JSON.parse(readFileSync(dataPath("reference", ...path), "utf8"));

async function expectFit(rule, exam, { logLikelihood, parameters, prevalence }) {
  const { fit, responseModel } = await fitClassical(rule, exam, fitOptions(1));
  expect(fit.parameters).toBe(parameters);
  // GDINA stopped at its default tolerance, a little short of the maximum, on a ridge along which prevalence moves by 0.01.
  expect(fit.logLikelihood).toBeGreaterThan(logLikelihood - 0.01);
  expect(fit.logLikelihood).toBeLessThan(logLikelihood + 0.2);
  const found = skillMastery(responseModel.population.shares, profileSpace(responseModel));
  for (const [skill, share] of prevalence.entries())
    expect(Math.abs(found[skill] - share)).toBeLessThan(0.015);
}

describeWithData("more classical models beside R's GDINA", () => {
  it.each([
    ["llm", "LLM", undefined],
    ["rrum", "RRUM", undefined],
    ["gdina", "gdina_linear_lexical_cohesive_morphosyntactic", [[1, 2], [2], []]],
  ])("reach its maximum on ECPE under %s: %s", async (rule, name, prerequisites) => {
    const { exam } = await publicExam(dataPath("exams", "ecpe"));
    await expectFit(rule, { ...exam, prerequisites }, reference("ecpe", "more-models.json")[name]);
  });

  it.each(["verbal-aggression", "timss07-g8-points"])("reach its sequential fit of %s", async (name) => {
    const { exam } = await publicExam(dataPath("exams", name));
    await expectFit("gdina", exam, reference(name, "reference.json").sequential_GDINA);
  });
});

it.each(["llm", "rrum"])(
  "%s is additive on its scale, and fits conjunctive items better than acdm",
  async (rule) => {
    const { exam } = simulated({ rule: "dina", studentCount: 600, maxSkills: 2 });
    const [own, free, linear] = await Promise.all(
      [rule, "gdina", "acdm"].map((each) => fitClassical(each, exam, { ...fitOptions(1), monotone: true })),
    );
    for (const chances of own.responseModel.chances.filter(({ length }) => length === 4)) {
      const [none, first, second, both] = chances.map(LINKS[rule].of);
      expect(both).toBeCloseTo(first + second - none, 6);
      expect(Math.min(first, second)).toBeGreaterThanOrEqual(none);
    }
    expect(own.fit.logLikelihood).toBeLessThan(free.fit.logLikelihood);
    expect(own.fit.logLikelihood).toBeGreaterThan(linear.fit.logLikelihood);
  },
);

describe("the sequential model", () => {
  function examOf(rows) {
    const writer = new ResponseWriter(rows[0].length, rows.length);
    for (const row of rows) {
      for (const [item, credit] of row.entries()) if (credit !== NOT_GIVEN) writer.add(item, credit);
      writer.endStudent();
    }
    const itemSkills = rows[0].map((_, item) => [[0], [1], [0, 1]][item % 3]);
    const labels = new Int8Array(2 * rows.length);
    return { skillCount: 2, itemSkills, studentCount: rows.length, responses: writer.finish(), labels };
  }

  async function fitAndRun(exam, rule = "gdina") {
    const fit = await fitClassical(rule, exam, fitOptions(1));
    const session = await openSession(fit.graph);
    const diagnoses = await runDiagnoses(session, exam.responses, 2, { ...fit, keep: ["chances"] });
    await session.close();
    return { fit, diagnoses };
  }

  it("diagnoses through its graph as Bayes' rule does on the steps, for any shares", async () => {
    const credit = fc.constantFrom(
      0,
      0.1,
      0.125,
      0.2,
      0.25,
      1 / 3,
      0.5,
      0.6,
      2 / 3,
      0.9,
      1,
      SKIPPED,
      NOT_GIVEN,
    );
    const rows = fc.array(fc.array(credit, { minLength: 4, maxLength: 4 }), { maxLength: 40, size: "max" });
    const agrees = fc.asyncProperty(rows, fc.constantFrom("gdina", "dina", "llm"), async (drawn, rule) => {
      const { fit, diagnoses } = await fitAndRun(examOf([[0.5, 0, 1, 1], ...drawn]), rule);
      const { model, exam } = fit.maximum;
      for (const student of range(exam.studentCount)) {
        const { probabilities } = profilePosterior(model)(exam.answers, student * exam.itemSkills.length);
        skillMastery(probabilities, profileSpace(model)).forEach((mastery, skill) => {
          expect(diagnoses.mastery[2 * student + skill]).toBeCloseTo(mastery, 4);
        });
      }
    });
    await fc.assert(agrees, { seed: 1, numRuns: 12 });
  });

  it("finds skills that show only in part marks, and expects the class's mean share", async () => {
    const random = seededRandom("part marks");
    const truth = range(300).map(() => [0, 1].map(() => Number(random() < 0.5)));
    const hasSkills = (profile, item) => (item % 3 === 2 ? profile[0] && profile[1] : profile[item % 3]);
    const rows = truth.map((profile) =>
      range(12).map((item) => (random() < (hasSkills(profile, item) ? 0.9 : 0.1) ? 0.4 : 0)),
    );
    const { diagnoses } = await fitAndRun(examOf(rows));
    expect(mean(truth.flat().map((has, at) => Number(has === diagnoses.profile[at])))).toBeGreaterThan(0.95);
    expect(mean(diagnoses.chances)).toBeCloseTo(mean(rows.flat()), 3);
  });
});
