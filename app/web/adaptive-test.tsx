import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { GivenAnswer, Step, StepDetail, StopReason } from "../../shared/contracts/steps.ts";
import type { StudentDiagnosis } from "../../shared/kinds/mastery/model/diagnosis.ts";
import type { StudentLevels } from "../../shared/kinds/topic-bank/schemas.ts";
import { counted } from "../../shared/tables/names.ts";
import { StudentLevelsView } from "../views/levels-view.tsx";
import type { AnsweringStudent } from "../views/mastery/class-summary.ts";
import { StudentReport } from "../views/mastery/student-report.tsx";
import { PrintButton, Section } from "../views/parts/layout.tsx";
import { dayOf } from "../views/words.ts";
import { datasetPath, fetchJson, jsonBody } from "./api.ts";
import { focusOnce } from "./focus.ts";
import { Problem, useAction } from "./requests.tsx";
import { TestItemForm } from "./test-question.tsx";
import { TextField } from "./text-field.tsx";

type TestStep = Step<StudentLevels | StudentDiagnosis> & {
  readonly release: number;
  readonly detail?: StepDetail;
};

interface Test {
  readonly student: string;
  readonly seed: number;
  readonly answers: readonly GivenAnswer[];
}

interface Sitting extends Test {
  readonly step: TestStep;
}

const STOP_WORDS: Readonly<Record<StopReason, string>> = {
  confident: "the answers were enough to be sure",
  "topics-finished": "every topic was finished",
  "most-items": "the test has reached its maximum length",
  "bank-exhausted": "no useful item was left",
};

export function AdaptiveTest({ dataset }: { dataset: string }): VNode {
  const [sitting, setSitting] = useState<Sitting>();
  const { busy, error, run } = useAction();
  const advance = (test: Test): Promise<void> =>
    run(async () => {
      const body = jsonBody({ release: sitting?.step.release, seed: test.seed, answers: test.answers });
      setSitting({ ...test, step: await fetchJson(datasetPath(dataset, "next"), { method: "POST", body }) });
    });
  const start = (student: string): Promise<void> =>
    advance({ student, seed: crypto.getRandomValues(new Uint32Array(1))[0], answers: [] });
  const step = sitting?.step;
  return (
    <>
      {!sitting && <Start onStart={start} />}
      {sitting && step?.done === false && (
        <TestItemForm
          key={step.item}
          step={step}
          count={sitting.answers.length + 1}
          onAnswer={(answer) => !busy && advance({ ...sitting, answers: [...sitting.answers, answer] })}
        />
      )}
      <Problem error={error} />
      {step?.done === false && (
        <div class="actions">
          <button
            type="button"
            class="quiet"
            onClick={() => confirm("Stop this test, without a result?") && setSitting(undefined)}
          >
            Stop the test
          </button>
        </div>
      )}
      {sitting && <Result sitting={sitting} dataset={dataset} onClose={() => setSitting(undefined)} />}
    </>
  );
}

function Start({ onStart }: { onStart: (student: string) => void }): VNode {
  const [student, setStudent] = useState("");
  function submit(event: Event): void {
    event.preventDefault();
    onStart(student.trim());
  }
  return (
    <Section
      title="An adaptive test"
      lead="Each answer decides the next question, and the test stops as soon as it knows enough. Nothing is stored."
    >
      <form class="fields" onSubmit={submit}>
        <TextField label="Name on the result (optional)" value={student} onValue={setStudent} />
        <button type="submit" class="primary">
          Start the test
        </button>
      </form>
    </Section>
  );
}

/** What was answered, as a class's reply would give it, so that a skip is not shown as a wrong answer. */
function answersOf(
  { items, answers }: StepDetail,
  given: readonly GivenAnswer[],
): Pick<AnsweringStudent, "answers" | "options" | "skipped"> {
  const asked = items.map(({ name }) => given.find(({ item }) => item === name));
  const skipped = asked.flatMap((answer, at) => (answer?.score === null ? at : []));
  return {
    answers: answers.map((credit, at) => (skipped.includes(at) ? null : credit)),
    options: asked.map((answer) => answer?.response ?? null),
    skipped,
  };
}

interface ResultProps {
  readonly sitting: Sitting;
  readonly dataset: string;
  readonly onClose: () => void;
}

function Result({ sitting: { step, student, answers }, dataset, onClose }: ResultProps): VNode | null {
  if (!step.done) return null;
  const { reason, detail } = step;
  const result = { ...step.result, id: student || "Your result" };
  return (
    <>
      <div class="results-bar">
        <p tabIndex={-1} ref={focusOnce}>
          <strong>Finished after {counted(answers.length, "item")}</strong>:{" "}
          {STOP_WORDS[reason as StopReason]}.
        </p>
        <div class="actions">
          <PrintButton>Print</PrintButton>
          <button type="button" onClick={onClose}>
            Start another test
          </button>
        </div>
      </div>
      {"topics" in result && <StudentLevelsView student={result} />}
      {"mastery" in result && detail && (
        <StudentReport
          student={{ ...result, ...answersOf(detail, answers) }}
          skills={detail.skills}
          items={detail.items}
          subject={dataset}
          date={dayOf(new Date())}
        />
      )}
    </>
  );
}
