import { describe, expect, it } from "vitest";
import { ResponseWriter } from "../../../shared/contracts/response-writer.ts";
import { groupsOf } from "../../../shared/kinds/mastery/checks/groups.ts";
import { seededRandom } from "../../../shared/numerics/random.ts";
import { range } from "../../../shared/numerics/statistics.ts";
import { continuousExam, simulated } from "../classical/exams.ts";
import { changesRight, reviewed } from "./reviewed.ts";

const rowOf = ({ answers, itemSkills: { length } }, student) =>
  answers.subarray(student * length, (student + 1) * length);

describe("the checks of students", () => {
  it("name one who answers at random and two who answer alike", async () => {
    const { exam } = simulated({
      studentCount: 60,
      itemCount: 60,
      skillCount: 3,
      rule: "dina",
      slipAndGuess: [0.05, 0.25],
    });
    const random = seededRandom("coin");
    rowOf(exam, 0).set(range(60).map(() => (random() < 0.5 ? 1 : -1)));
    rowOf(exam, 2).set(rowOf(exam, 1));
    const { checks, codes } = await reviewed(exam, "dina");
    expect(checks.students.misfits[0].id).toBe("S001");
    expect(checks.students.alike).toMatchObject([{ ids: ["S002", "S003"], same: 60 }]);
    expect(codes).toEqual(expect.arrayContaining(["unusual-answers", "alike-answers"]));
  });

  it("leave alone those with full marks or none, however hard or easy the items", async () => {
    const exam = continuousExam({ studentCount: 200 }, "extremes");
    for (const student of range(4)) rowOf(exam, student).fill(student < 2 ? 1 : -1);
    const { students } = (await reviewed(exam, "dina")).checks;
    expect(students.misfits.filter(({ id }) => id <= "S004")).toEqual([]);
    expect(students.alike).toEqual([]);
  });

  it("see shared wrong options in a quiz too short to show copying otherwise", async () => {
    const { exam } = simulated({ studentCount: 30, itemCount: 12, skillCount: 2, rule: "dina" });
    for (const student of [0, 1])
      rowOf(exam, student).set(range(12).map((item) => (item % 4 === 0 ? 1 : -1)));
    const writer = new ResponseWriter(12, 30);
    for (const student of range(30)) {
      const random = seededRandom("options", Math.max(1, student));
      for (const [item, mark] of rowOf(exam, student).entries())
        writer.add(item, Number(mark > 0), mark > 0 ? "A" : "BCDE"[Math.floor(4 * random())]);
      writer.endStudent();
    }
    expect((await reviewed(exam, "dina")).checks.students.alike).toEqual([]);
    const { checks } = await reviewed({ ...exam, responses: writer.finish() }, "dina", { graded: true });
    expect(checks.students.alike).toMatchObject([{ ids: ["S001", "S002"], sameWrong: 9 }]);
  });
});

it("joins groups that differ in case, and reports on none small enough to expose a student", () => {
  const groups = groupsOf([..."aAaAa", "", ..."bbbb", ..."ccccc"]);
  expect(groups.map(({ name, members }) => [name, members.length])).toEqual([
    ["a", 5],
    ["c", 5],
  ]);
});

it("says which stated prerequisite the answers contradict", async () => {
  const { exam, profiles } = simulated({ studentCount: 200, skillCount: 3, chain: true, rule: "dina" });
  const stated = async (prerequisites) => reviewed({ ...exam, prerequisites }, "dina");
  expect((await stated([[], [0], [0, 1]])).codes).not.toContain("prerequisite-contradicted");
  const without = range(200).filter(
    (student) => profiles[3 * student + 1] > profiles[3 * student + 2],
  ).length;
  const { checks, notices } = await stated([[], [0, 2], [0]]);
  expect(checks.prerequisites.filter(({ contradicted }) => contradicted)).toMatchObject([
    { skill: "skill2", requires: "skill3", shareWithout: expect.closeTo(without / 200, 1) },
  ]);
  expect(notices.map(({ message }) => message).join()).toMatch(/have "skill2" without "skill3"/);
});

it("finds no fault with a Q-matrix that lists each skill's prerequisites beside it", async () => {
  const itemSkills = range(15).map((item) => range(1 + (item % 3)));
  const qMatrix = { skillCount: 3, itemSkills, prerequisites: [[], [0], [0, 1]] };
  const { checks, codes } = await reviewed(simulated({ qMatrix, rule: "dina" }).exam, "dina");
  expect(checks.qMatrix).toMatchObject({ hiddenSkills: [], separableProfiles: { separable: 4, total: 4 } });
  expect(codes).toEqual([]);
});

describe("suggestions", () => {
  it("leave a right Q-matrix alone when skills are a matter of degree", async () => {
    const exam = continuousExam({ studentCount: 4000, maxSkills: 1, correlation: 0.8 }, "degrees");
    expect((await reviewed(exam, "gdina")).checks.qMatrix.suggestions).toEqual([]);
  });

  it("mend both halves of a swap", async () => {
    const { exam, truth } = simulated({ studentCount: 500, itemCount: 28, rule: "dina" });
    const item = exam.itemSkills.findLastIndex((skills) => skills.length === 1);
    const itemSkills = exam.itemSkills.with(item, [(exam.itemSkills[item][0] + 1) % 4]);
    expect(changesRight(await reviewed({ ...exam, itemSkills }, "gdina"), truth)).toEqual([1, 1]);
  });
});
