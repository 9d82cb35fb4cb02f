import { describe, expect, it } from "vitest";
import { fitGnpc } from "../../shared/kinds/mastery/methods/gnpc.ts";
import { posteriorGraph } from "../../shared/kinds/mastery/model/posterior-graph.ts";
import { accuracy, diagnose, fitOptions, simulatedCase } from "./classifiers.ts";

const recipe = {
  qMatrix: { itemCount: 30, skillCount: 4, maxSkills: 2 },
  slipAndGuess: [0.05, 0.15],
  correlation: 0.5,
  studentCount: 60,
};

describe("GNPC", () => {
  it("learns a weight between the two gates, as worked out by hand", async () => {
    // Two items for each skill alone, and one for both. Of four students with only the first skill, three get it right.
    const rows = ["11001", "11001", "11001", "11000", "00110", "11111", "00000"];
    const answers = Int8Array.from(rows.join(""), (mark) => 2 * mark - 1);
    const exam = { skillCount: 2, itemSkills: [[0], [0], [1], [1], [0, 1]], studentCount: 7, answers };
    const fit = fitGnpc(exam, fitOptions(1));
    const rate = (3 / 16 + 9 / 16) / 35;
    expect(fit.fit).toMatchObject({ converged: true, meanDistance: expect.closeTo(rate, 9) });
    // Right on the joint item alone, the four profiles lie at 1, (1 − 3/4)², 1 and 0.
    const { mastery, profile } = await diagnose(fit, Int8Array.of(0, 0, 0, 0, 1));
    const [none, first, second, both] = [1, 1 / 16, 1, 0].map((distance) => (rate / (1 - rate)) ** distance);
    expect([...profile]).toEqual([1, 1]);
    expect(mastery[1]).toBeCloseTo((second + both) / (none + first + second + both), 4);
  });

  it.each(["dina", "dino", "acdm"])(
    "comes near the Bayes limit under %s, with answers missing",
    async (rule) => {
      const { exam, truth, unseen } = simulatedCase({ ...recipe, rule, missing: 0.1 }, 2000, rule);
      const limit = await accuracy({ graph: posteriorGraph(truth), responseModel: truth }, unseen);
      const fit = fitGnpc(exam, fitOptions(1));
      expect((await accuracy(fit, unseen)).aar).toBeGreaterThan(limit.aar - 0.03);
      expect(fit.responseModel.chances.flat().every((chance) => chance > 0 && chance < 1)).toBe(true);
    },
  );

  it("gives only profiles that the prerequisites allow", async () => {
    const { exam, unseen } = simulatedCase({ ...recipe, rule: "dina" }, 300, 1);
    const fit = fitGnpc({ ...exam, prerequisites: [[], [0], [], []] }, fitOptions(1));
    const { profile } = await diagnose(fit, unseen.answers);
    expect(profile.some((has, cell) => cell % 4 === 1 && has > profile[cell - 1])).toBe(false);
  });
});
