import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { posteriorGraph } from "../../shared/kinds/mastery/model/posterior-graph.ts";
import { randomIndex, seededRandom, shuffle, uniform } from "../../shared/numerics/random.ts";
import { range, sum } from "../../shared/numerics/statistics.ts";
import { largestGap, runOnce } from "../support/onnx.ts";

function drawModel(random, skillCount, itemCount) {
  const drawSkills = () => shuffle(random, range(skillCount)).slice(0, 1 + randomIndex(random, 3));
  const itemSkills = range(itemCount).map(() => drawSkills().sort((a, b) => a - b));
  const chances = itemSkills.map((skills) =>
    range(2 ** skills.length).map(() => uniform(random, 0.02, 0.98)),
  );
  const weights = range(2 ** skillCount).map((profile) => (profile === 2 ? 0 : random()));
  const total = sum(weights);
  return {
    skillCount,
    itemSkills,
    chances,
    population: { form: "listed", shares: weights.map((w) => w / total) },
  };
}

/** Bayes' rule by plain multiplication, in double precision. */
function byHand({ itemSkills, chances, population }, answers) {
  const joint = population.shares.map((share, profile) =>
    answers.reduce((product, answer, item) => {
      if (answer === 0) return product;
      const chance =
        chances[item][sum(itemSkills[item].map((skill, i) => ((profile >> skill) & 1) * 2 ** i))];
      return product * (answer > 0 ? chance : 1 - chance);
    }, share),
  );
  const total = sum(joint);
  return { posterior: joint.map((value) => value / total), logLikelihood: Math.log(total) };
}

async function expectBayesRule(model, students) {
  const { skillCount, itemSkills } = model;
  const data = Float32Array.from(students.flat());
  const found = await runOnce(posteriorGraph(model), {
    answers: { data, shape: [students.length, itemSkills.length] },
  });
  students.forEach((answers, student) => {
    const { posterior, logLikelihood } = byHand(model, answers);
    const row = (name) => [...found[name].data.subarray(student * skillCount, (student + 1) * skillCount)];
    const mastery = range(skillCount).map((k) => sum(posterior.filter((_, profile) => (profile >> k) & 1)));
    expect(largestGap(row("mastery"), mastery)).toBeLessThan(1e-5);
    expect(posterior[sum(row("profile").map((bit, k) => bit * 2 ** k))]).toBeCloseTo(
      Math.max(...posterior),
      5,
    );
    expect(Math.abs(found.confidence.data[student] - Math.max(...posterior))).toBeLessThan(1e-5);
    expect(found.logLikelihood.data[student]).toBeCloseTo(logLikelihood, 4);
  });
}

const drawStudents = (random, count, itemCount) =>
  range(count).map((student) => range(itemCount).map(() => (student === 0 ? 0 : randomIndex(random, 3) - 1)));

describe("posteriorGraph", () => {
  it("follows Bayes' rule for any small model", async () => {
    const size = (max) => fc.integer({ min: 1, max });
    const property = fc.asyncProperty(size(5), size(12), fc.nat(), (skills, items, seed) => {
      const random = seededRandom(seed);
      return expectBayesRule(drawModel(random, skills, items), drawStudents(random, 3, items));
    });
    await fc.assert(property, { numRuns: 20, seed: 1 });
  });

  it("follows it block by block for a large one", async () => {
    const random = seededRandom("blocks");
    await expectBayesRule(
      drawModel(random, 12, 300),
      drawStudents(random, 3, 300).map((row) => row.fill(0, 0, 270)),
    );
  });

  it("stays small and within [0, 1] for 12 skills and 2,000 items", async () => {
    const random = seededRandom("large");
    const graph = posteriorGraph(drawModel(random, 12, 2000));
    expect(graph.length).toBeLessThan(6e6);
    const data = Float32Array.from(drawStudents(random, 8, 2000).flat());
    const { mastery, confidence, logLikelihood } = await runOnce(graph, {
      answers: { data, shape: [8, 2000] },
    });
    expect([...mastery.data, ...confidence.data].every((value) => value >= 0 && value <= 1)).toBe(true);
    expect(logLikelihood.data.every(Number.isFinite)).toBe(true);
  });
});
