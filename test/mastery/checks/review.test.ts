import { readFileSync } from "node:fs";
import fc from "fast-check";
import { h } from "preact";
import { beforeAll, describe, expect, it } from "vitest";
import { viewText } from "../../../app/cli/text/view.tsx";
import { MasteryChecksView } from "../../../app/views/inspection/mastery-checks.tsx";
import { checkStructure } from "../../../shared/kinds/mastery/checks/structure.ts";
import { seededRandom } from "../../../shared/numerics/random.ts";
import { correlation, mean, range, sum } from "../../../shared/numerics/statistics.ts";
import { dataPath, describeWithData } from "../../support/public-data.ts";
import { publicExam, reverseItem, simulated } from "../classical/exams.ts";
import { agreement } from "../classifiers.ts";
import { changesRight, covered, doubtsRight, reviewed } from "./reviewed.ts";

const column = ({ answers, itemSkills, studentCount }, item) =>
  range(studentCount).map((student) => answers[student * itemSkills.length + item]);

function setColumn({ answers, itemSkills }, item, marks) {
  marks.forEach((mark, student) => {
    answers[student * itemSkills.length + item] = mark;
  });
}

async function reviewedPublic(name, method) {
  const { exam, names } = await publicExam(dataPath("exams", name));
  return reviewed(exam, method, { names });
}

const masteryChecksText = (checks) => viewText(h(MasteryChecksView, { checks }));

describeWithData("the checks of G-DINA on ECPE, beside R's GDINA", () => {
  let checks;
  let reference;
  beforeAll(async () => {
    ({ checks } = await reviewedPublic("ecpe", "gdina"));
    reference = JSON.parse(readFileSync(dataPath("reference/ecpe/reference.json"), "utf8")).models.GDINA;
  });

  it("match its accuracy, prevalence, discrimination and SRMSR", () => {
    expect(checks.profileAccuracy).toBeCloseTo(reference.classificationAccuracy.test, 3);
    expect(checks.residuals.srmsr).toBeCloseTo(reference.modelFit.SRMSR, 4);
    for (const { skill, accuracy, prevalence } of checks.skills) {
      expect(accuracy).toBeCloseTo(reference.classificationAccuracy.attribute[skill], 3);
      expect(prevalence).toBeCloseTo(reference.prevalence[skill], 3);
    }
    checks.items.forEach(({ discrimination }, item) => {
      expect(discrimination).toBeCloseTo(reference.discrimination.items[item].allMinusNone, 3);
    });
  });

  it("suggest the same added skills, at the same PVAF", () => {
    const digits = (names) => checks.skills.map(({ skill }) => Number(names.includes(skill))).join("");
    const found = checks.qMatrix.suggestions.map(({ item, current, suggested, currentPvaf }) => ({
      item,
      q: digits(current),
      suggested: digits(suggested),
      pvafOfQ: expect.closeTo(currentPvaf, 3),
    }));
    expect(found.map(({ item }) => item)).toEqual(["E13", "E9"]);
    expect(reference.Qval.items.filter(({ q, suggested }) => q !== suggested)).toEqual(found.toReversed());
    expect(masteryChecksText(checks)).toMatch(/E9: add morphosyntactic\s+PVAF goes from 0\.920 to 0\.99\d/);
  });
});

describeWithData("the checks on fraction subtraction", () => {
  it("say that the Q-matrix cannot separate all profiles", async () => {
    const { checks, notices } = await reviewedPublic("fraction", "dina");
    expect(checks.qMatrix.separableProfiles).toEqual({ separable: 58, total: 256 });
    expect(notices.find(({ code }) => code === "profiles-inseparable").message).toMatch(/only 58 of the 256/);
  });
});

describe("the checks", () => {
  it("are quiet on a sound exam, and foretell its accuracy", async () => {
    const { exam, profiles, truth } = simulated({ rule: "dina", studentCount: 4000, missing: 0.1 });
    const { checks, notices, diagnoses } = await reviewed(exam, "gdina");
    const { par, aar } = agreement(diagnoses.profile, profiles, 4);
    expect(notices).toEqual([]);
    // The standard error of a share of 4,000 students is under 0.008, and the model's is as much again.
    expect(Math.abs(checks.profileAccuracy - par)).toBeLessThan(0.025);
    expect(Math.abs(mean(checks.skills.map(({ accuracy }) => accuracy)) - aar)).toBeLessThan(0.015);
    expect(sum(checks.profiles.map(({ share, accuracy }) => share * accuracy))).toBeCloseTo(
      checks.profileAccuracy,
      2,
    );
    expect(checks.residuals.srmsr).toBeLessThan(1.1 * checks.residuals.srmsrByChance);
    expect(mean(covered(checks, truth))).toBeGreaterThan(0.88);
  });

  it("do not take a small class's fit at its word", async () => {
    const { exam, profiles } = simulated({ studentCount: 60, itemCount: 24 });
    const { checks, codes, diagnoses } = await reviewed(exam, "gdina");
    const { par } = agreement(diagnoses.profile, profiles, 4);
    expect(Math.abs(checks.profileAccuracy - par)).toBeLessThan((mean(diagnoses.confidence) - par) * 0.7);
    expect(codes).toContain("too-few-students");
  });

  it("flag a wrong key that a monotone model hides, and an item of pure chance", async () => {
    const { exam } = simulated({ studentCount: 400 });
    const random = seededRandom("coin");
    reverseItem(exam, 10);
    setColumn(
      exam,
      11,
      range(400).map(() => (random() < 0.5 ? 1 : -1)),
    );
    const { checks, codes } = await reviewed(exam, "gdina", { monotone: true });
    const flagged = checks.items
      .filter(({ flags }) => flags.length > 0)
      .map(({ item, flags }) => [item, ...flags]);
    expect(flagged).toEqual([
      ["Q11", "likely-wrong-key"],
      ["Q12", "no-discrimination"],
    ]);
    expect(codes).toEqual(expect.arrayContaining(["likely-wrong-key", "no-discrimination"]));
    const columns = range(20).map((item) => column(exam, item));
    const rest = range(400).map(
      (student) => sum(columns.map((marks) => marks[student])) - columns[10][student],
    );
    expect(checks.items[10].restCorrelation).toBeCloseTo(correlation(columns[10], rest), 3);
  });

  it("flag an item on which a second skill does harm", async () => {
    const qMatrix = { skillCount: 2, itemSkills: [...range(12).map((item) => [item % 2]), [0, 1]] };
    const { exam, profiles } = simulated({ qMatrix, correlation: 0 });
    const random = seededRandom("harm");
    const chanceOf = (student) =>
      profiles[2 * student] < 0 ? 0.1 : profiles[2 * student + 1] < 0 ? 0.95 : 0.6;
    setColumn(
      exam,
      12,
      range(2000).map((student) => (random() < chanceOf(student) ? 1 : -1)),
    );
    expect((await reviewed(exam, "gdina")).checks.items[12].flags).toEqual(["non-monotone"]);
  });

  it("find two items that were answered alike", async () => {
    const { exam } = simulated({ studentCount: 1000, skillCount: 2, itemCount: 30, missing: 0.1 });
    setColumn(exam, 29, column(exam, 28));
    const { checks, codes } = await reviewed(exam, "dina");
    expect(checks.residuals.worstPairs[0]).toMatchObject({
      items: ["Q29", "Q30"],
      observed: 1,
      significant: true,
    });
    expect(checks.residuals.matrix[29][28]).toBeGreaterThan(0.4);
    expect(codes).toContain("items-linked");
  });

  it.each(["gdina", "dino", "sdcm-da-svm"])(
    "mend a wrong Q-matrix under %s, and harm no right entry",
    async (method) => {
      const recipe = { rule: "dina", itemCount: 28, studentCount: 3000, labelled: 60 };
      const { exam, truth } = simulated(recipe);
      const item = exam.itemSkills.findLastIndex((skills) => skills.length === 2);
      const solo = exam.itemSkills.findLastIndex((skills) => skills.length === 1 && skills[0] < 3);
      const itemSkills = exam.itemSkills
        .with(item, [exam.itemSkills[item][0]])
        .with(solo, [...exam.itemSkills[solo], 3]);
      const review = await reviewed({ ...exam, itemSkills }, method);
      expect(changesRight(review, truth)).toEqual([1, 1]);
      for (const { mesa, suggested } of review.checks.qMatrix.suggestions) {
        expect(mesa.map(({ pvaf }) => pvaf)).toEqual(mesa.map(({ pvaf }) => pvaf).sort());
        expect(mesa.find((point) => point.suggested).skills).toEqual(suggested);
      }
    },
  );

  it("leave a small class's right Q-matrix alone, but pass on what a method is sure of", async () => {
    const { exam } = simulated({ studentCount: 30, rule: "dina" });
    expect((await reviewed(exam, "gdina")).checks.qMatrix.suggestions).toEqual([]);
    const requirementChances = exam.itemSkills.map((own) =>
      range(4).map((skill) => (own.includes(skill) ? 1 : 0.3)),
    );
    requirementChances[0][2] = 0.9;
    const { checks } = await reviewed(exam, "gdina", { change: { requirementChances } });
    expect(checks.qMatrix.suggestions).toMatchObject([
      { item: "Q01", suggested: ["skill1", "skill3"], probability: 0.9 },
    ]);
  });

  it("doubt labels that are wrong, and ask next for unlabelled students who are in doubt", async () => {
    const recipe = {
      studentCount: 500,
      labelled: 100,
      rater: { wrongProfile: 0.15 },
      slipAndGuess: [0.05, 0.2],
    };
    const { exam, profiles } = simulated(recipe);
    const review = await reviewed(exam, "gdina");
    expect(review.checks.labels.doubtedCount).toBeGreaterThan(10);
    expect(mean(doubtsRight(review, profiles))).toBeGreaterThan(0.75);
    const next = review.checks.labels.labelNext.map(({ id }) => review.names.ids.indexOf(id));
    expect(next.map((student) => exam.labels[4 * student])).toEqual(range(10).map(() => 0));
    const { confidence } = review.diagnoses;
    expect(mean(next.map((student) => confidence[student]))).toBeLessThan(confidence.toSorted()[500 / 20]);
  });

  it("work from drawn profiles where they cannot be listed", async () => {
    const { exam, truth } = simulated({ skillCount: 18, itemCount: 72, rule: "dina", labelled: 100 });
    const { checks } = await reviewed(exam, "sdcm-da-svm", { change: { responseModel: truth } });
    expect(checks.residuals.srmsr).toBeLessThan(1.2 * checks.residuals.srmsrByChance);
    // A one-skill item has about 1,000 answers per pattern. With skills known, that would give ± 0.025.
    const widths = checks.items
      .slice(0, 18)
      .flatMap(({ patterns }) => patterns.map(({ low, high }) => high - low));
    expect(mean(widths)).toBeGreaterThan(0.05);
    expect(mean(widths)).toBeLessThan(0.1);
    expect(checks.omitted.map(({ check }) => check)).toEqual(
      expect.arrayContaining(["Separable profiles", "Suggestions"]),
    );
  });

  it("find a missing skill from drawn profiles", async () => {
    const { exam, truth } = simulated({ skillCount: 18, itemCount: 72, rule: "dina", labelled: 100 });
    const item = exam.itemSkills.findLastIndex((skills) => skills.length === 2);
    const itemSkills = exam.itemSkills.with(item, [exam.itemSkills[item][0]]);
    const chances = truth.chances.with(item, [0.2, 0.6]);
    const fitted = {
      responseModel: { ...truth, itemSkills, chances },
      intervals: { low: chances, high: chances },
    };
    const review = await reviewed({ ...exam, itemSkills }, "sdcm-da-svm", { change: fitted });
    expect(changesRight(review, truth)).toEqual([1]);
  });

  it("stay small on many items", async () => {
    const { checks } = await reviewed(
      simulated({ studentCount: 50, itemCount: 400, skillCount: 2 }).exam,
      "dina",
    );
    expect(checks.residuals.items).toHaveLength(40);
    expect(checks.omitted.map(({ check }) => check)).toContain("Item pairs");
    expect(JSON.stringify(checks).length).toBeLessThan(400 * 600);
    expect(masteryChecksText(checks)).toContain("Showing 300 of 400");
  });

  it("are plain JSON, with each chance inside its interval, for any small exam", async () => {
    const recipes = fc.record({
      studentCount: fc.integer({ min: 1, max: 40 }),
      skillCount: fc.integer({ min: 1, max: 6 }),
      itemCount: fc.integer({ min: 6, max: 12 }),
      maxSkills: fc.integer({ min: 1, max: 6 }),
      missing: fc.constantFrom(0, 0.6),
      labelled: fc.constantFrom(0, 1),
    });
    const holds = fc.asyncProperty(recipes, fc.constantFrom("gdina", "dina"), async (recipe, method) => {
      const { checks } = await reviewed(simulated(recipe, JSON.stringify(recipe)).exam, method);
      expect(JSON.parse(JSON.stringify(checks))).toEqual(checks);
      const patterns = checks.items.flatMap((item) => item.patterns);
      expect(
        patterns.every(({ low, chance, high }) => low >= 0 && low <= chance && chance <= high && high <= 1),
      ).toBe(true);
      expect(masteryChecksText(checks)).not.toMatch(/NaN|undefined/);
    });
    await fc.assert(holds, { seed: 1, numRuns: 25 });
  });
});

describe("the Q-matrix's structure", () => {
  it("shows twin, hidden and thinly tested skills", () => {
    const itemSkills = [[0], [0], [0, 1, 2], [0, 1, 2], [0, 1, 2], [3]];
    expect(checkStructure({ skillCount: 4, itemSkills }, [..."abcd"])).toEqual({
      inseparableSkills: [["b", "c"]],
      hiddenSkills: [
        { skill: "b", behind: ["a"] },
        { skill: "c", behind: ["a"] },
      ],
      thinSkills: ["d"],
      separableProfiles: { separable: 6, total: 16 },
    });
  });

  it("counts as many separable profiles as there are ideal answer sheets", () => {
    const agrees = fc.property(fc.array(fc.integer({ min: 1, max: 31 })), (drawn) => {
      const needs = [...drawn, 31];
      const itemSkills = needs.map((bits) => range(5).filter((skill) => (bits >> skill) & 1));
      const sheets = new Set(range(32).map((profile) => needs.map((bits) => (bits & ~profile) === 0).join()));
      expect(checkStructure({ skillCount: 5, itemSkills }, [..."abcde"]).separableProfiles.separable).toBe(
        sheets.size,
      );
    });
    fc.assert(agrees, { seed: 1 });
  });
});
