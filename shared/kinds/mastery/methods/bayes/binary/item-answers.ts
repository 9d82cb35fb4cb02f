import { remembered } from "../../../../../contracts/remembered.ts";
import { forEachResponse, type Responses } from "../../../../../contracts/responses.ts";
import { countsByCode, type WeightedExam } from "../../../model/evidence.ts";

/** The responses laid out item by item, so that the inner loops run straight through them. */
export interface ItemAnswers {
  /** Per item, where its responses begin, and at last where they end. */
  readonly starts: Int32Array;
  readonly students: Int32Array;
  readonly codes: Responses["codes"];
  /** Per code, its right and its wrong answers in one trial. */
  readonly right: Float64Array;
  readonly wrong: Float64Array;
}

export const answersByItem = remembered((exam: WeightedExam): ItemAnswers => {
  const { responses } = exam;
  const starts = new Int32Array(responses.itemCount + 1);
  forEachResponse(responses, (_, item) => starts[item + 1]++);
  for (let item = 0; item < responses.itemCount; item++) starts[item + 1] += starts[item];
  const [students, codes, next] = [
    new Int32Array(responses.codes.length),
    responses.codes.slice(),
    starts.slice(),
  ];
  let given = 0;
  forEachResponse(responses, (student, item) => {
    students[next[item]] = student;
    codes[next[item]++] = responses.codes[given++];
  });
  return { starts, students, codes, ...countsByCode(exam) };
});
