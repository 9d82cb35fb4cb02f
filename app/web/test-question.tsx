import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { GivenAnswer, Step } from "../../shared/contracts/steps.ts";
import { Typeset } from "../views/take/typeset.tsx";
import { focusOnce } from "./focus.ts";

interface Props {
  readonly step: Extract<Step, { done: false }>;
  readonly count: number;
  readonly onAnswer: (answer: GivenAnswer) => void;
}

export function TestItemForm({ step, count, onAnswer }: Props): VNode {
  const { item, text, options, keyed } = step;
  const shownAt = useMemo(() => performance.now(), []);
  const answer = (given: Pick<GivenAnswer, "score" | "response">): void =>
    onAnswer({ item, ...given, seconds: Math.round((performance.now() - shownAt) / 100) / 10 });
  // The second click of a double click would land on the next question.
  const scoreButton = (label: string, score: GivenAnswer["score"]): VNode => (
    <button
      type="button"
      class={score === null ? "quiet" : undefined}
      onClick={({ detail }) => detail < 2 && answer({ score })}
    >
      {label}
    </button>
  );
  function submit(event: Event): void {
    event.preventDefault();
    const given = new FormData(event.currentTarget as HTMLFormElement).getAll("response");
    if (given.length > 0) answer({ response: given.join(", ") });
  }
  return (
    <form class="card question" onSubmit={submit}>
      <p class="eyebrow">Question {count}</p>
      <h2 id="question" tabIndex={-1} ref={keyed ? undefined : focusOnce}>
        <Typeset text={text ?? item} />
      </h2>
      {!keyed && <p class="lead">This item has no key, so mark the answer yourself.</p>}
      {options && <Options step={step} />}
      <div class="fields">
        {keyed ? <ResponseField isTyped={!options} /> : [scoreButton("Right", 1), scoreButton("Wrong", 0)]}
        {scoreButton("Skip", null)}
      </div>
    </form>
  );
}

function Options({ step: { options = [], keyed, takesSeveral } }: Pick<Props, "step">): VNode {
  return (
    <fieldset aria-labelledby="question">
      {takesSeveral && <p class="lead">Choose all that apply.</p>}
      {options.map(({ label, text }, at) => (
        <p>
          <label>
            <input
              type={takesSeveral ? "checkbox" : "radio"}
              name="response"
              value={label}
              required={!takesSeveral}
              ref={keyed && at === 0 ? focusOnce : undefined}
            />{" "}
            {label}) <Typeset text={text} />
          </label>
        </p>
      ))}
    </fieldset>
  );
}

function ResponseField({ isTyped }: { isTyped: boolean }): VNode {
  return (
    <>
      {isTyped && (
        <label class="growing">
          Your answer
          <input
            ref={focusOnce}
            name="response"
            required
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
            aria-describedby="question"
          />
        </label>
      )}
      <button type="submit" class="primary">
        Answer
      </button>
    </>
  );
}
