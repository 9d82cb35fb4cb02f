import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { replay } from "../../../shared/adaptive-testing/replay.ts";
import { masteryReplay } from "../../../shared/kinds/mastery/adaptive/replay.ts";
import { nextMasteryStep } from "../../../shared/kinds/mastery/adaptive/step.ts";
import { drawStudents } from "../../../shared/kinds/mastery/model/draw-students.ts";
import { posteriorGraph } from "../../../shared/kinds/mastery/model/posterior-graph.ts";
import { masteryReplier } from "../../../shared/kinds/mastery/replier.ts";
import { drawClassroom } from "../../../shared/kinds/mastery/simulation/classroom.ts";
import { seededRandom } from "../../../shared/numerics/random.ts";
import { range } from "../../../shared/numerics/statistics.ts";
import { always, takeTest } from "../../adaptive-testing/taker.ts";
import { fitMethod, openMastery, recordsOf } from "./models.ts";

function classroom(itemCount, skillCount, more = {}) {
  const qMatrix = { itemCount, skillCount, maxSkills: 3 };
  const recipe = {
    qMatrix,
    rule: "dina",
    slipAndGuess: [0.05, 0.25],
    correlation: 0.5,
    studentCount: 1,
    ...more,
  };
  return drawClassroom(seededRandom("bank"), recipe);
}

const openTruth = (truth, settings = {}) =>
  openMastery({ graph: posteriorGraph(truth), responseModel: truth }, settings);
const take = (model, answer, seed?) => takeTest((request) => nextMasteryStep(model, request), answer, seed);
const { truth } = classroom(60, 4);

async function diagnosisOf(model, answers) {
  const students = [
    { id: "student", answers: Object.fromEntries(answers.map(({ item, score }) => [item, score])) },
  ];
  return (await masteryReplier.reply(model, { json: { students } })).json().students[0];
}

describe("an adaptive test on a mastery dataset", () => {
  it("keeps to any settings, repeats no item and ends with what diagnose gives", async () => {
    const base = await openTruth(truth);
    const settings = fc.record({
      stopConfidence: fc.constantFrom(0.3, 0.9, 0.999),
      leastItems: fc.integer({ min: 2, max: 12 }),
      mostItems: fc.integer({ min: 1, max: 70 }),
      itemsPerSkill: fc.integer({ min: 0, max: 4 }),
      exposurePool: fc.constantFrom(1, 5, 100),
      unanswered: fc.constantFrom("no-evidence", "wrong"),
    });
    const scores = fc.array(fc.constantFrom(0, 1, null), { minLength: 1 });
    const property = fc.asyncProperty(settings, scores, async (limits, given) => {
      const model = { ...base, card: { ...base.card, settings: limits } };
      const { asked, answers, reason, result, steps } = await take(model, (_, n) => ({
        score: given[n % given.length],
      }));
      expect(new Set(asked).size).toBe(asked.length);
      // In a table, nothing but skips means absence. A test was plainly sat.
      if (answers.some(({ score }) => score !== null))
        expect(result).toEqual(await diagnosisOf(model, answers));
      expect(JSON.stringify(steps)).not.toContain("secret");
      expect(asked.length).toBeLessThanOrEqual(limits.mostItems);
      if (reason !== "confident")
        return void expect(asked.length).toBe(reason === "most-items" ? limits.mostItems : 60);
      expect(result.confidence).toBeGreaterThanOrEqual(limits.stopConfidence);
      expect(Math.min(...result.evidence)).toBeGreaterThanOrEqual(limits.itemsPerSkill);
      const counted = answers.filter(({ score }) => score !== null || limits.unanswered === "wrong");
      expect(counted.length).toBeGreaterThanOrEqual(limits.leastItems);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it.each([0, 1])("gives a student who always scores %i that profile", async (score) => {
    const { reason, result } = await take(await openTruth(truth), always(score));
    expect(reason).toBe("confident");
    expect(result.profile).toEqual([score, score, score, score]);
  });

  it("does not stop on one lucky answer, however telling", async () => {
    const sharp = classroom(10, 1, { slipAndGuess: [0.001, 0.002] }).truth;
    expect((await take(await openTruth(sharp), always(1))).asked).toHaveLength(3);
  });

  it("takes a skip for a wrong answer", async () => {
    const model = await openTruth(truth);
    expect((await take(model, always(null))).result).toEqual((await take(model, always(0))).result);
  });

  it("learns nothing from skips when told not to, and ends when the bank does", async () => {
    const base = await openTruth(classroom(8, 2).truth);
    const settings = { ...base.card.settings, unanswered: "no-evidence" };
    const { reason, result, asked } = await take({ ...base, card: { ...base.card, settings } }, always(null));
    expect([reason, asked.length, result.evidence]).toEqual(["bank-exhausted", 8, [0, 0]]);
  });

  it("covers every skill even in a test too short to be confident", async () => {
    const model = await openTruth(classroom(80, 8).truth, { mostItems: 8 });
    for (const score of [0, 1]) expect((await take(model, always(score))).result.evidence).not.toContain(0);
  });

  it("scores responses against the keys", async () => {
    const { result } = await take(await openTruth(truth), ({ item }) => ({
      response: item.replace("I", "secret"),
    }));
    expect(result.profile).toEqual([1, 1, 1, 1]);
  });

  it("names the skills and the items behind its result, past a skill that nothing measures", async () => {
    const base = await openTruth(truth);
    const allSkills = ["unmeasured", ...base.card.skills];
    const { detail, asked, answers, result } = await take(
      {
        ...base,
        card: { ...base.card, allSkills, settings: { ...base.card.settings, unanswered: "no-evidence" } },
      },
      (_, n) => ({ score: [1, null, 0][n % 3] }),
    );
    expect(detail).toMatchObject({
      skills: allSkills,
      items: asked.map((name) => ({ name })),
      answers: answers.map(({ score }) => score),
    });
    const answered = detail.items.filter((_, n) => answers[n].score !== null);
    expect(result.evidence).toEqual(
      allSkills.map((_, skill) => answered.filter(({ skills }) => skills.includes(skill)).length),
    );
  });

  it("spreads first items over the pool by seed, and repeats itself for one seed", async () => {
    const model = await openTruth(truth, { exposurePool: 5 });
    const firstItems = () =>
      Promise.all(range(60).map(async (seed) => (await nextMasteryStep(model, { answers: [], seed })).item));
    expect(new Set(await firstItems()).size).toBe(5);
    expect(await firstItems()).toEqual(await firstItems());
  });

  it("goes on while the live method is less sure than the response model", async () => {
    const blunt = { ...truth, chances: truth.chances.map((row) => row.map((chance) => 0.3 + 0.4 * chance)) };
    const doubtful = await take(
      await openMastery({ graph: posteriorGraph(blunt), responseModel: truth }),
      always(1),
    );
    expect(doubtful.asked.length).toBeGreaterThan(
      (await take(await openTruth(truth), always(1))).asked.length,
    );
    expect(doubtful.result.confidence).toBeGreaterThanOrEqual(0.9);
  });

  it("is as often right as it is confident, in under half the items of random order", async () => {
    const { answers, profiles } = drawStudents(seededRandom("takers"), truth, 300);
    const subject = await masteryReplay(await openTruth(truth), recordsOf(answers, 60), profiles);
    const { stopping } = await replay(subject, { seed: 1, longest: 40 });
    // Every stop is at least 0.9 sure, and the standard error over 300 students is 0.017.
    expect(stopping.scores.profiles).toBeGreaterThan(0.87);
    expect(stopping.meanItems).toBeLessThan((stopping.randomItems ?? 40) / 2);
  });

  it("reaches the whole test's diagnosis once a replay has used every answer", async () => {
    const { answers } = drawStudents(seededRandom("gaps"), truth, 30, 0.7);
    const { lengths } = await replay(await masteryReplay(await openTruth(truth), recordsOf(answers, 60)), {
      seed: 1,
    });
    expect(lengths[0].adaptive.profiles).toBeLessThan(1);
    expect(lengths.at(-1)).toMatchObject({
      adaptive: { profiles: 1, skills: 1 },
      random: { profiles: 1, skills: 1 },
    });
  });

  it.each([
    ["sdcm-da-svm", 4],
    ["bayes", 14],
  ])("runs on %s with %i skills", async (method, skillCount) => {
    const { exam } = classroom(5 * skillCount + 10, skillCount, { studentCount: 100, labelled: 100 });
    const model = await openMastery(await fitMethod(method, exam, 1));
    const { answers, result } = await take(model, always(1));
    expect(result).toEqual(await diagnosisOf(model, answers));
    expect(result.profile).not.toContain(0);
  });
});
