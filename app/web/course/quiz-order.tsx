import type { TargetedEvent, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Saved } from "../../drafts/draft.ts";
import type { ListedQuiz, QuizList } from "../../drafts/schemas.ts";
import { Section, Spoken } from "../../views/parts/layout.tsx";
import { listed } from "../../views/words.ts";
import { fetchJson, jsonBody } from "../api.ts";
import type { FollowedDataset } from "../followed-dataset.ts";
import { Problem, useAction } from "../requests.tsx";
import { editRoute, Link } from "../route.tsx";

interface Props {
  readonly followed: FollowedDataset;
  readonly list: QuizList;
  readonly onSaved: () => void;
}

/** A course's quizzes, to open, rename, date, reorder or remove. */
export function QuizOrder({ followed, list, onSaved }: Props): VNode {
  const { dataset } = followed.inspection;
  const [quizzes, setQuizzes] = useState(list.quizzes);
  const { busy, error, run } = useAction([quizzes]);
  const removed = list.quizzes.flatMap(({ name }) =>
    quizzes.some(({ stored }) => stored === name) ? [] : name,
  );
  async function save(): Promise<void> {
    if (
      removed.length > 0 &&
      !confirm(`Remove ${listed(removed)} from the course, with the answers? This cannot be undone.`)
    )
      return;
    const named = quizzes.map((quiz) => ({ ...quiz, name: quiz.name.trim() }));
    const body = jsonBody({ version: list.version, quizzes: named });
    const saving = fetchJson<Saved>("/v1/draft/quizzes", { method: "PUT", query: { dataset }, body });
    followed.expectRun((await saving.finally(onSaved)).afterRun);
  }
  return (
    <Section
      title="Quizzes so far"
      lead="Open one to correct its answers, skills and your judgements, or the course's settings. Dates are optional, and decide the order."
    >
      <ol class="quizzes">
        {quizzes.map((quiz, at) => (
          <QuizRow key={quiz.stored} dataset={dataset} quizzes={quizzes} at={at} onQuizzes={setQuizzes} />
        ))}
      </ol>
      <Problem error={error} />
      {quizzes !== list.quizzes && (
        <div class="save-bar">
          <div class="actions">
            <button type="button" class="primary" disabled={busy} onClick={() => run(save)}>
              Save the list
            </button>
            <span class="note">{removed.length > 0 && `Saving removes ${listed(removed)}.`}</span>
            <button type="button" class="quiet" onClick={() => setQuizzes(list.quizzes)}>
              Discard
            </button>
          </div>
        </div>
      )}
    </Section>
  );
}

interface RowProps {
  readonly dataset: string;
  readonly quizzes: readonly ListedQuiz[];
  readonly at: number;
  readonly onQuizzes: (quizzes: readonly ListedQuiz[]) => void;
}

function QuizRow({ dataset, quizzes, at, onQuizzes }: RowProps): VNode {
  const [earlier, quiz] = [quizzes[at - 1], quizzes[at]];
  const field = (name: "name" | "date", label: string): object => ({
    "aria-label": `${label} of ${quiz.stored}`,
    value: quiz[name],
    onInput: ({ currentTarget }: TargetedEvent<HTMLInputElement>) =>
      onQuizzes(quizzes.with(at, { ...quiz, [name]: currentTarget.value })),
  });
  const button = (label: string, isOpen: boolean, changed: () => readonly ListedQuiz[]): VNode => (
    <button type="button" class="quiet" disabled={!isOpen} onClick={() => onQuizzes(changed())}>
      {label} <Spoken>{quiz.stored}</Spoken>
    </button>
  );
  const isFixedByDates = Boolean(earlier?.date && quiz.date) && earlier.date !== quiz.date;
  return (
    <li>
      <input type="text" {...field("name", "Name")} />
      <input type="date" {...field("date", "Date")} />
      <span class="actions">
        <Link to={editRoute({ dataset, quiz: quiz.stored })} class="button">
          Open <Spoken>{quiz.stored}</Spoken>
        </Link>
        {button("Move up", at > 0 && !isFixedByDates, () => quizzes.toSpliced(at - 1, 2, quiz, earlier))}
        {button("Remove", quizzes.length > 1, () => quizzes.toSpliced(at, 1))}
      </span>
    </li>
  );
}
