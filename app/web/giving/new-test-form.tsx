import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { quizOf } from "../../../shared/pipeline/kinds.ts";
import type { TestView } from "../../../shared/pipeline/taking/schemas.ts";
import { Section } from "../../views/parts/layout.tsx";
import { capitalised } from "../../views/words.ts";
import { ApiError, datasetPath, fetchJson, jsonBody, send } from "../api.ts";
import { DropZone } from "../drop-zone.tsx";
import type { FollowedDataset } from "../followed-dataset.ts";
import { KIND_WORDS } from "../kind-words.ts";
import { Problem, useAction } from "../requests.tsx";
import { editRoute, Link } from "../route.tsx";
import { fetchStudents } from "../students.ts";
import { ClassField, entrantsIn, linesOf } from "./class-field.tsx";

interface Props {
  readonly followed: FollowedDataset;
  readonly onOpened: (test: string) => void;
}

const QUESTIONS_FILE = "a table with the columns item, skills, text and key, and A, B, C… for any options.";

const LEAD =
  "Each student gets a link and a code of their own. The answers are marked by your keys, and become results when you close the test.";

export function NewTestForm({ followed, onOpened }: Props): VNode {
  const { dataset, kind, release, files } = followed.inspection;
  const [text, setText] = useState("");
  const { busy, error, run } = useAction();
  const quizzes = [...new Set(files.flatMap(({ name }) => quizOf(name) ?? []))];
  const isUnsat = (quiz: string): boolean =>
    !files.some(({ name, table }) => table === "responses" && name.startsWith(`${quiz}/`));
  const unsat = quizzes.filter(isUnsat);
  const [chosenQuiz, setQuiz] = useState<string>();
  const quiz = kind === "course" ? (chosenQuiz ?? unsat[0]) : undefined;
  async function open(form: HTMLFormElement): Promise<void> {
    const chosen = Object.fromEntries([...new FormData(form)].filter(([, value]) => value !== ""));
    const body = jsonBody({ mode: "whole", ...chosen, students: entrantsIn(text) });
    onOpened((await fetchJson<TestView>(datasetPath(dataset, "tests"), { method: "POST", body })).test);
  }
  function submit(event: Event): void {
    event.preventDefault();
    void run(() => open(event.currentTarget as HTMLFormElement));
  }
  async function fillClass(): Promise<void> {
    setText(linesOf(await fetchStudents(followed.inspection)));
  }
  const isNew =
    !release && (kind ?? "mastery") === "mastery" && !files.some(({ table }) => table === "responses");
  const hasCommonQuestions = files.some(({ name, table }) => table === "qmatrix" && !quizOf(name));
  if (kind === "course" && unsat.length === 0 && !hasCommonQuestions)
    return <NothingToGive dataset={dataset} />;
  return (
    <Section title="Give a test" lead={LEAD}>
      {isNew && <QuestionsDrop followed={followed} />}
      {files.length > 0 && (
        <form class="fields" onSubmit={submit}>
          <label class="growing">
            Title
            <input name="title" placeholder={kind === "course" ? undefined : dataset} />
          </label>
          {kind === "course" && (
            <label>
              Quiz
              <input
                name="quiz"
                required
                list="unsat-quizzes"
                value={quiz}
                onInput={(event) => setQuiz(event.currentTarget.value)}
              />
              <datalist id="unsat-quizzes">
                {unsat.map((name) => (
                  <option value={name} />
                ))}
              </datalist>
            </label>
          )}
          {release && kind !== "course" && (
            <label>
              Questions
              <select name="mode">
                <option value="adaptive">Adaptive: chosen for each student</option>
                <option value="whole">Whole: every question, in order</option>
              </select>
            </label>
          )}
          <ClassField text={text} rows={8} onText={setText} />
          <button type="submit" class="primary" disabled={busy}>
            Open the test
          </button>
          {release && KIND_WORDS[release.kind].hasOwnResults && (
            <button type="button" disabled={busy} onClick={() => run(fillClass)}>
              Fill in the students from my results
            </button>
          )}
          <Problem error={error} />
          {error instanceof ApiError && error.details.code === "missing-column" && kind !== "adaptive" && (
            <p class="whole">
              <Link to={{ ...editRoute({ dataset, quiz }, "skills"), setting: "text" }}>
                Type the wording and the right answers
              </Link>
            </p>
          )}
        </form>
      )}
    </Section>
  );
}

function NothingToGive({ dataset }: { dataset: string }): VNode {
  return (
    <Section title="Give a test" lead={LEAD}>
      <p class="notices">
        Every quiz has its answers. <Link to={{ dataset, view: "quizzes" }}>Add a quiz</Link> from its
        questions first: {QUESTIONS_FILE}
      </p>
    </Section>
  );
}

/** Setting up asks for answers, which a quiz that nobody has sat cannot have. */
function QuestionsDrop({ followed }: Pick<Props, "followed">): VNode {
  const { dataset, files } = followed.inspection;
  const { error, run } = useAction();
  async function store(file: File): Promise<void> {
    await send("/v1/preview", { method: "POST", query: { table: "qmatrix", file: file.name }, body: file });
    const name = /\.xlsx$/i.test(file.name) ? "qmatrix.xlsx" : "qmatrix.csv";
    await send(datasetPath(dataset, "files", name), { method: "PUT", body: file });
    followed.refresh();
  }
  const hasQuestions = files.some(({ table }) => table === "qmatrix");
  return (
    <>
      <DropZone
        invitation={
          hasQuestions ? "Your questions are in. Drop a corrected file here" : "Drop your questions here"
        }
        onFiles={([file]) => run(() => store(file))}
      >
        {capitalised(QUESTIONS_FILE)}
      </DropZone>
      <Problem error={error} />
    </>
  );
}
