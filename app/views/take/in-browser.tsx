import { render, type VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Screen } from "../../../shared/pipeline/taking/attempts.ts";
import { call } from "./calls.ts";
import { QuestionForm } from "./question.tsx";

/** The code stays in the address's fragment, which outlasts a reload and is never sent. */
function TakePage(): VNode {
  const [screen, setScreen] = useState<Screen>();
  const [{ busy, problem }, setStatus] = useState<{ busy: boolean; problem?: string }>({ busy: false });
  async function send(name: "resume" | "answer", body: object = {}): Promise<void> {
    setStatus({ busy: true });
    try {
      setScreen(await call(name, { code: location.hash.slice(1), ...body }));
      setStatus({ busy: false });
      scrollTo(0, 0);
    } catch (error) {
      setStatus({ busy: false, problem: (error as Error).message });
    }
  }
  function enter(event: Event): void {
    event.preventDefault();
    const typed = String(new FormData(event.currentTarget as HTMLFormElement).get("code"));
    history.replaceState(null, "", `#${typed.replace(/\W/g, "")}`);
    void send("resume");
  }
  useEffect(() => {
    if (location.hash.length > 1) void send("resume");
  }, []);
  const question = screen?.question;
  return (
    <>
      <header>
        <h1>{screen?.title ?? "Take a test"}</h1>
        {screen && <p class="note">{screen.student}</p>}
      </header>
      {!screen && (
        <form onSubmit={enter}>
          <label class="typed">
            Your code
            <input
              name="code"
              defaultValue={location.hash.slice(1)}
              required
              autocomplete="off"
              autocapitalize="characters"
              spellcheck={false}
            />
          </label>
          <div class="buttons">
            <button type="submit" class="primary" disabled={busy}>
              {busy ? "Opening…" : "Start"}
            </button>
          </div>
        </form>
      )}
      {question && (
        <QuestionForm
          key={question.number}
          question={question}
          busy={busy}
          onAnswer={(response) => send("answer", { number: question.number, response })}
        />
      )}
      <div role="status">
        {screen && !question && <h2>You have finished. Your answers are with your teacher.</h2>}
      </div>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
    </>
  );
}

// On a shared device, another student's link must start afresh.
addEventListener("hashchange", () => location.reload());
const main = document.querySelector("main");
main?.replaceChildren();
if (main) render(<TakePage />, main);
