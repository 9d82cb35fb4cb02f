import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Screen } from "../../../shared/pipeline/taking/attempts.ts";
import { Typeset } from "./typeset.tsx";

interface Props {
  readonly question: NonNullable<Screen["question"]>;
  readonly busy: boolean;
  readonly onAnswer: (response: string) => void;
}

const MAX_RESPONSE_LENGTH = 500;

/** Answering needs an answer and skipping a second button, so a double click cannot spend the next question. */
export function QuestionForm({ question, busy, onAnswer }: Props): VNode {
  const { number, of, text, options, takesSeveral } = question;
  const form = useRef<HTMLFormElement>(null);
  const [response, setResponse] = useState("");
  const [isSkipping, setSkipping] = useState(false);
  useEffect(() => form.current?.querySelector("input")?.focus({ preventScroll: true }), []);
  function read(event: Event): void {
    const data = new FormData(event.currentTarget as HTMLFormElement);
    setResponse(data.getAll("response").join(", ").trim());
    setSkipping(false);
  }
  function submit(event: Event): void {
    event.preventDefault();
    if (response !== "" && !busy) onAnswer(response);
  }
  return (
    <form ref={form} onInput={read} onSubmit={submit}>
      <p class="note">{of ? `Question ${number} of ${of}` : `Question ${number}`}</p>
      {of && <progress value={number - 1} max={of} aria-label="Questions answered" />}
      <h2 id="question">
        <Typeset text={text} />
      </h2>
      {options ? <Options options={options} takesSeveral={takesSeveral} /> : <TypedField />}
      <div class="buttons">
        <button type="submit" class="primary" aria-disabled={busy || response === ""}>
          {busy ? "Sending…" : "Answer"}
        </button>
        <button type="button" aria-expanded={isSkipping} onClick={() => setSkipping(true)}>
          Skip
        </button>
      </div>
      {isSkipping ? (
        <div class="buttons">
          <p role="alert">You cannot come back to a question that you skip.</p>
          <button type="button" aria-disabled={busy} onClick={() => busy || onAnswer("")}>
            Yes, skip it
          </button>
        </div>
      ) : (
        <p class="note">An answer cannot be changed once it is sent.</p>
      )}
    </form>
  );
}

function Options({ options = [], takesSeveral }: Pick<Props["question"], "options" | "takesSeveral">): VNode {
  return (
    <fieldset aria-describedby="question">
      <legend>{takesSeveral ? "Choose all that apply" : "Choose one"}</legend>
      {options.map(({ label, text }) => (
        <label class="option">
          <input type={takesSeveral ? "checkbox" : "radio"} name="response" value={label} />
          <strong>{label}</strong>
          <span>
            <Typeset text={text} />
          </span>
        </label>
      ))}
    </fieldset>
  );
}

function TypedField(): VNode {
  return (
    <label class="typed">
      Your answer
      <input
        name="response"
        maxLength={MAX_RESPONSE_LENGTH}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        aria-describedby="question"
      />
    </label>
  );
}
