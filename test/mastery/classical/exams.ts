import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { responsesOfMarks } from "../../../shared/contracts/response-writer.ts";
import { rightOrWrong } from "../../../shared/contracts/responses.ts";
import { readQMatrix } from "../../../shared/kinds/mastery/data/qmatrix-file.ts";
import { drawClassroom } from "../../../shared/kinds/mastery/simulation/classroom.ts";
import { sigmoid } from "../../../shared/numerics/probability.ts";
import { seededRandom } from "../../../shared/numerics/random.ts";
import { mean, range } from "../../../shared/numerics/statistics.ts";
import { readResponses } from "../../../shared/tables/responses.ts";

// The exams that the tests and benchmarks of the classical fits and the checks share.

export const RULES = ["dina", "dino", "acdm", "gdina"];

export async function publicExam(folder, answers = "responses.csv") {
  const file = (name) => ({ name: basename(name), bytes: readFileSync(join(folder, name)) });
  const { items, skills, itemSkills } = await readQMatrix(file("qmatrix.csv"));
  const { ids, responses } = await readResponses(file(answers), { items });
  const labels = new Int8Array(ids.length * skills.length);
  return {
    exam: {
      skillCount: skills.length,
      itemSkills,
      studentCount: ids.length,
      responses,
      answers: rightOrWrong(responses),
      labels,
    },
    names: { ids: [...ids], skills, items: items.map(({ name }) => name) },
  };
}

export function simulated(recipe, ...seed) {
  const { itemCount = 20, skillCount = 4, maxSkills = 3 } = recipe;
  const qMatrix = { itemCount, skillCount, maxSkills };
  const usual = { qMatrix, rule: "mixed", slipAndGuess: [0.1, 0.3], correlation: 0.5, studentCount: 2000 };
  return drawClassroom(seededRandom("exam", ...seed), { ...usual, ...recipe });
}

/** Marks every answer to the item the other way, as a wrong key does. */
export function reverseItem({ answers, itemSkills }, item) {
  for (let at = item; at < answers.length; at += itemSkills.length) answers[at] *= -1;
}

/** The exam with the faults that a test has planted in its `answers`. */
export const asMarked = (exam) => ({
  ...exam,
  responses: responsesOfMarks(exam.answers, exam.itemSkills.length),
});

/** An exam whose skills are correlated normal abilities, of which an item takes the mean. The Q-matrix is right. */
export function continuousExam(
  { studentCount, itemCount = 32, skillCount = 4, maxSkills = 2, correlation = 0.6 },
  ...seed
) {
  const { exam } = simulated({ studentCount, itemCount, skillCount, maxSkills }, "continuous", ...seed);
  const random = seededRandom("abilities", ...seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const items = exam.itemSkills.map((skills) => ({ skills, slope: 1 + random(), easiness: normal() }));
  for (let student = 0; student < studentCount; student++) {
    const common = Math.sqrt(correlation) * normal();
    const abilities = range(skillCount).map(() => common + Math.sqrt(1 - correlation) * normal());
    items.forEach(({ skills, slope, easiness }, item) => {
      const chance = sigmoid(easiness + slope * mean(skills.map((skill) => abilities[skill])));
      exam.answers[student * itemCount + item] = random() < chance ? 1 : -1;
    });
  }
  return asMarked(exam);
}

/** Two groups, of which B has more masters of the first skill and loses a share of its right answers to one item. */
export function withDif({ exam, profiles }, { item, loss }, random) {
  const isMaster = (student) => profiles[student * exam.skillCount] > 0;
  const groups = range(exam.studentCount).map((student) =>
    random() < (isMaster(student) ? 0.65 : 0.35) ? "B" : "A",
  );
  groups.forEach((group, student) => {
    if (group === "B" && random() < loss) exam.answers[student * exam.itemSkills.length + item] = -1;
  });
  const prevalence = ["A", "B"].map((name) =>
    mean(groups.flatMap((group, student) => (group === name ? Number(isMaster(student)) : []))),
  );
  return { exam, groups, prevalence };
}
