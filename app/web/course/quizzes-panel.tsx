import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { quizOf } from "../../../shared/pipeline/kinds.ts";
import { Section } from "../../views/parts/layout.tsx";
import { datasetPath, heldInMemory, send } from "../api.ts";
import { DropZone } from "../drop-zone.tsx";
import { Problem, useAction } from "../requests.tsx";
import type { PanelProps } from "../tabs.tsx";
import { NewQuiz } from "./new-quiz.tsx";

/** `week 7` after `week 6`. */
function nextName(quizzes: readonly string[]): string {
  const last = quizzes.findLast((name) => /\d/.test(name));
  if (!last) return `week ${quizzes.length + 1}`;
  return last.replace(/\d+(?=\D*$)/, (digits) => String(Number(digits) + 1).padStart(digits.length, "0"));
}

/** A course's quizzes: add this week's, correct one, or take one out. */
export function QuizzesPanel({ followed, isOpen }: PanelProps): VNode | null {
  const { dataset, files } = followed.inspection;
  const quizzes = [...new Set(files.flatMap(({ name }) => quizOf(name) ?? []))].sort((a, b) =>
    a.localeCompare(b, "en", { numeric: true }),
  );
  const [typed, setTyped] = useState<string>();
  const [dropped, setDropped] = useState<File>();
  const { error, busy, run } = useAction([dropped]);
  const quiz = (typed ?? nextName(quizzes)).trim();
  async function remove(name: string): Promise<void> {
    if (!confirm(`Remove ${name} and its answers from the course?`)) return;
    // The answers go first, since a quiz without them is passed over.
    for (const file of files
      .filter((each) => quizOf(each.name) === name)
      .sort((a, b) => Number(b.table === "responses") - Number(a.table === "responses")))
      await send(datasetPath(dataset, "files", file.name.slice(name.length + 1)), {
        method: "DELETE",
        query: { quiz: name },
      });
    followed.expectRun();
  }
  function close(): void {
    setDropped(undefined);
    setTyped(undefined);
  }
  // A dropped file and its ticks outlast a look at another tab.
  if (!isOpen && !dropped) return null;
  return (
    <>
      <Section
        title="Add a quiz"
        lead="A course follows the same students from quiz to quiz. Quizzes go in the order of their names, so number them."
      >
        <div class="fields">
          <label class="naming">
            Name of the quiz
            <input value={typed ?? quiz} onInput={(event) => setTyped(event.currentTarget.value)} />
          </label>
        </div>
        {quizzes.some((name) => name.toLowerCase() === quiz.toLowerCase()) && (
          <p class="notices warning">The course has {quiz}. Saving replaces its answers.</p>
        )}
        <DropZone
          invitation={dropped ? "Drop in another file instead" : "Drop in this quiz's answers"}
          onFiles={([file]) => run(async () => setDropped(await heldInMemory(file)))}
        >
          An export of your platform, or a table with a row for each student
        </DropZone>
        <Problem error={error} />
        {dropped && <NewQuiz followed={followed} quiz={quiz} file={dropped} onClose={close} />}
      </Section>
      {quizzes.length > 0 && (
        <Section title="Quizzes so far" lead="To correct one, drop in its answers again under the same name.">
          <ul>
            {quizzes.map((name) => (
              <li key={name}>
                {name}{" "}
                {quizzes.length > 1 && (
                  <button
                    type="button"
                    class="quiet"
                    aria-label={`Remove ${name}`}
                    disabled={busy}
                    onClick={() => run(() => remove(name))}
                  >
                    Remove
                  </button>
                )}
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
