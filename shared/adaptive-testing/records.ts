import { InputError } from "../contracts/errors.ts";
import { UNANSWERED } from "../contracts/responses.ts";
import { seededRandom, shuffle } from "../numerics/random.ts";
import { range } from "../numerics/statistics.ts";
import { type MarkedAnswer, marksByItem } from "./answers.ts";

/** Row `student` of students × items marks, without the items left unanswered. */
export function recordOf(marks: Int8Array, itemCount: number, student: number): MarkedAnswer[] {
  const row = marks.subarray(student * itemCount, (student + 1) * itemCount);
  return range(itemCount).flatMap((item) => (row[item] === UNANSWERED ? [] : [{ item, mark: row[item] }]));
}

/** Students × items marks, from each student's answers. */
export function marksOfRecords(records: readonly (readonly MarkedAnswer[])[], itemCount: number): Int8Array {
  const marks = new Int8Array(records.length * itemCount);
  records.forEach((record, student) => {
    marks.set(marksByItem(record, itemCount), student * itemCount);
  });
  return marks;
}

/** At most `students` rows of students × items marks, drawn from those with an answer. */
export function drawRows(
  marks: Int8Array,
  itemCount: number,
  rows: readonly number[],
  { students, seed }: { students: number; seed: number },
): number[] {
  const answered = rows.filter((row) =>
    marks.subarray(row * itemCount, (row + 1) * itemCount).some((mark) => mark !== UNANSWERED),
  );
  if (answered.length === 0) {
    throw new InputError(
      "no-students",
      "There is nobody to replay. Give students who have answers, and labels if those are used.",
    );
  }
  return shuffle(seededRandom(seed, "replayed students"), answered).slice(0, students);
}
