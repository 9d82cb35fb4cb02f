import { expect, test } from "vitest";
import { responsesOfMarks } from "../../shared/contracts/response-writer.ts";
import { methodNamed } from "../../shared/kinds/mastery/methods/methods.ts";
import { runGraph } from "../../shared/kinds/mastery/model/diagnosis.ts";
import { drawStudents } from "../../shared/kinds/mastery/model/draw-students.ts";
import { lazySession, ROWS_BEFORE_PRUNING } from "../../shared/network/lazy-session.ts";
import { openSession, withSession } from "../../shared/network/session.ts";
import { seededRandom } from "../../shared/numerics/random.ts";
import { simulated } from "../mastery/classical/exams.ts";
import { fitOptions } from "../mastery/classifiers.ts";

const COHORT = ROWS_BEFORE_PRUNING + 3000;

test.each([
  ["bayes", 3],
  ["bayes", 13],
  ["dina", 3],
])(
  "a cohort gets from a pruned %s graph of %i skills what the whole graph gives",
  async (method, skillCount) => {
    const itemCount = 2 * skillCount;
    const { exam, truth } = simulated({ studentCount: 30, itemCount, skillCount }, "pruned");
    const { graph, readsCredit } = await methodNamed(method).fit(exam, fitOptions("pruned"));
    const responses = responsesOfMarks(drawStudents(seededRandom("new"), truth, COHORT).answers, itemCount);
    const masteryBy = async (session) =>
      (await runGraph(session, responses, readsCredit, { mastery: new Float32Array(COHORT * skillCount) }))
        .mastery;
    const sizes = [];
    const lazy = lazySession(graph, (onnx) => sizes.push(onnx.length) && openSession(onnx));
    expect(sizes).toEqual([]);

    const [found, whole] = [await masteryBy(lazy), await withSession(graph, masteryBy)];
    await lazy.close();
    expect(found.findIndex((value, at) => !(Math.abs(value - whole[at]) < 1e-6))).toBe(-1);
    expect(sizes).toHaveLength(2);
    expect(sizes[1]).toBeLessThan(graph.length);
  },
);
