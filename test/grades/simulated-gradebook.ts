import { randomNormal } from "d3-random";
import Papa from "papaparse";
import { randomIndex, seededRandom } from "../../shared/numerics/random.ts";
import { clamp, dot, mean, range, sum } from "../../shared/numerics/statistics.ts";

/**
 * Students of the ADAPC paper's shape: one to four marks from 1 to 10 in each category. The teacher gives a
 * weighted mean of the categories, stretched to use the whole scale from 0 to 10, with a little judgement.
 */
export function simulatedStudents(seed, count, categories = 12) {
  const random = seededRandom("gradebook", seed);
  const normal = randomNormal.source(random)();
  const weights = range(categories).map((category) => 1 + (category % 3));
  return range(count).map((index) => {
    const ability = 1 + 9 * random();
    const marks = weights.map(() => {
      const level = ability + 0.8 * normal();
      return range(1 + randomIndex(random, 4)).map(() => clamp(Math.round(level + normal()), 1, 10));
    });
    const standing = 5 + 1.25 * (dot(weights, marks.map(mean)) / sum(weights) - 5.5) + 0.15 * normal();
    return { id: `S${seed}-${index + 1}`, standing, final: clamp(Math.round(standing), 0, 10), marks };
  });
}

export function gradebookFile(students, name = "gradebook.csv") {
  const header = ["id", "final", ...students[0].marks.map((_, category) => `Cat_${category + 1}`)];
  const rows = students.map(({ id, final, marks }) => [
    id,
    final,
    ...marks.map((list) => `"${list.join(", ")}"`),
  ]);
  return { name, bytes: Buffer.from([header, ...rows].map((row) => row.join(",")).join("\n")) };
}

const TERM = { Quiz: [4, 0.2], Homework: [4, 0.2], Project: [1, 0.2], Exam: [2, 0.4] };

/** A term with a column per assignment. Weak students miss more work, which the teacher counts as 0. */
export function termRows(seed, count) {
  const random = seededRandom("term", seed);
  const normal = randomNormal.source(random)();
  return range(count).map((index) => {
    const ability = 76 + 11 * normal();
    const row = { id: `S${index + 1}` };
    let total = 0;
    for (const [category, [length, weight]] of Object.entries(TERM)) {
      const level = ability + 5 * normal();
      for (const place of range(length)) {
        const isMissed = length > 2 && random() < (100 - ability) / 300;
        const mark = isMissed ? "" : clamp(Math.round(level + 8 * normal()), 0, 100);
        row[length > 1 ? `${category} ${place + 1}` : category] = mark;
        total += (weight * mark) / length;
      }
    }
    return { ...row, final: "FDCBA"[clamp(Math.floor(total / 10) - 5, 0, 4)] };
  });
}

/** Those rows as a file, with all their columns or only these. */
export function columnsFile(rows, titles = rows.flatMap(Object.keys)) {
  const columns = [...new Set(["id", "final", ...titles])];
  return { name: "gradebook.csv", bytes: Buffer.from(Papa.unparse(rows, { columns })) };
}
