import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { openSharedSession } from "../../app/local/shared-session.ts";
import { runDiagnoses } from "../../shared/kinds/mastery/model/diagnosis.ts";
import { posteriorGraph } from "../../shared/kinds/mastery/model/posterior-graph.ts";
import { diagnoseWith } from "../../shared/kinds/mastery/model/run-graph.ts";
import { simulated } from "../mastery/classical/exams.ts";
import { CLI } from "../support/cli.ts";

const SCRIPT = new URL("session-worker.js", pathToFileURL(CLI));
const { exam, truth } = simulated({ studentCount: 9000, itemCount: 8, skillCount: 3 }, "shared");
const graph = posteriorGraph(truth);

test("two threads diagnose a cohort exactly as one does, and a fault in the other is reported", async () => {
  const session = await openSharedSession(graph, SCRIPT);
  const shared = await runDiagnoses(session, exam.responses, 3);
  const alone = await diagnoseWith(graph, exam.responses, 3);
  for (const output of ["mastery", "profile", "confidence", "logLikelihood"])
    expect(Buffer.from(shared[output].buffer).equals(Buffer.from(alone[output].buffer))).toBe(true);

  const tooNarrow = { answers: { data: new Float32Array(2), shape: [1, 2] } };
  await expect(session.run(tooNarrow)).rejects.toThrow(/invalid dimensions/i);
  await session.close();
});
