import { InputError } from "../contracts/errors.ts";
import { ResponseWriter } from "../contracts/response-writer.ts";
import { forEachResponse, NOT_GIVEN, type Responses, UNANSWERED } from "../contracts/responses.ts";
import { seededRandom, shuffle } from "../numerics/random.ts";
import { type MarkedAnswer, markedAnswer, shareOf } from "./answers.ts";

interface Draw {
  readonly students: number;
  readonly seed: number;
}

/** At most `students` rows of students × items marks, drawn from those with an answer. */
export function drawRows(marks: Int8Array, itemCount: number, rows: readonly number[], draw: Draw): number[] {
  const answered = rows.filter((row) =>
    marks.subarray(row * itemCount, (row + 1) * itemCount).some((mark) => mark !== UNANSWERED),
  );
  return drawAnswered(answered, draw);
}

export function drawAnswered(answered: number[], { students, seed }: Draw): number[] {
  if (answered.length === 0) {
    throw new InputError(
      "no-students",
      "There is nobody to replay. Give students who have answers, and labels if those are used.",
    );
  }
  return shuffle(seededRandom(seed, "replayed students"), answered).slice(0, students);
}

/** One student's recorded answers. Skips are left out, so a replay does not ask those items. */
export function answersOf(responses: Responses, student: number): MarkedAnswer[] {
  const answers: MarkedAnswer[] = [];
  forEachResponse(
    responses,
    (_, item, { credit }) => credit >= 0 && answers.push(markedAnswer(item, credit)),
    student,
    student + 1,
  );
  return answers.sort((a, b) => a.item - b.item);
}

export function responsesOfRecords(
  records: readonly (readonly MarkedAnswer[])[],
  itemCount: number,
): Responses {
  const writer = new ResponseWriter(itemCount, records.length);
  for (const record of records) {
    for (const answer of record) writer.add(answer.item, shareOf(answer) ?? NOT_GIVEN);
    writer.endStudent();
  }
  return writer.finish();
}
