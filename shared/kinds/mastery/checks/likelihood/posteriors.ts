import { exportOnnx } from "../../../../network/export.ts";
import { withSession } from "../../../../network/session.ts";
import type { BinaryExam } from "../../data/exam.ts";
import { answersInput } from "../../model/network-outputs.ts";
import { bayesRule } from "../../model/posterior-graph.ts";
import type { ResponseModel } from "../../model/response-model.ts";

const STUDENTS_PER_RUN = 256;

/** Visits each student's posterior over the profiles, which a graph finds many times faster than a loop. */
export async function forEachPosterior(
  model: ResponseModel,
  { answers, itemSkills, studentCount }: BinaryExam,
  visit: (posterior: Float32Array, student: number) => void,
): Promise<void> {
  const width = itemSkills.length;
  const graph = exportOnnx({ posterior: bayesRule(answersInput(width), model).posterior });
  await withSession(graph, async (session) => {
    for (let first = 0; first < studentCount; first += STUDENTS_PER_RUN) {
      const data = new Float32Array(answers.subarray(first * width, (first + STUDENTS_PER_RUN) * width));
      const { posterior } = await session.run({ answers: { data, shape: [data.length / width, width] } });
      const [count, profiles] = posterior.shape;
      for (let row = 0; row < count; row++)
        visit(posterior.data.subarray(row * profiles, (row + 1) * profiles), first + row);
    }
  });
}
