import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { KINDS } from "../../shared/pipeline/kinds.ts";
import type { ReleaseView } from "../../shared/pipeline/schemas.ts";
import { dayOf } from "../views/words.ts";
import { type Call, datasetPath, fetchFile, heldInMemory } from "./api.ts";
import { KeepButton, KeptClasses } from "./batches.tsx";
import { type Corrections, CorrectionsForm } from "./corrections-form.tsx";
import type { Replied } from "./downloads.ts";
import { DropZone } from "./drop-zone.tsx";
import { sampleOf } from "./examples.tsx";
import { KIND_WORDS } from "./kind-words.ts";
import { QuestionForm } from "./question-form.tsx";
import { Problem, useAction } from "./requests.tsx";
import { ask, Results } from "./results.tsx";
import { dropFragment } from "./route.tsx";

interface Props {
  /** Without these, the built-in model tags questions. */
  readonly dataset?: string;
  readonly release?: ReleaseView | null;
  readonly isOpen?: boolean;
}

interface Asked {
  readonly file: File;
  readonly corrections?: Corrections;
  readonly isKept?: boolean;
}

/** Answers a file that is not the dataset's own, and answers it again whenever another release goes live. */
export function ReplyPanel({ dataset, release, isOpen = true }: Props): VNode {
  const kind = release?.kind ?? "bloom";
  const [asked, setAsked] = useState<Asked>();
  const [answered, setAnswered] = useState<Replied>();
  const [aims, setAims] = useState({ intended: "", blueprint: "" });
  const { busy, error, run } = useAction();
  const latest = useRef<Call | undefined>(undefined);
  const answer = (source: Asked | Promise<Asked>): Promise<void> =>
    run(async () => {
      const wanted = await source;
      const { file, corrections } = wanted;
      setAsked(wanted);
      setAnswered(undefined);
      const query = { file: file.name, detail: true, release: release?.number, ...aims, ...corrections };
      const call: Call = { method: "POST", body: file, query };
      const path = dataset ? datasetPath(dataset, KINDS[kind].verb) : "/v1/bloom";
      latest.current = call;
      const replied = await ask(path, call, { date: dayOf(new Date()), file: file.name });
      // Otherwise a slow reply would show one class while Keep stores another.
      if (latest.current === call) setAnswered(replied);
    });
  const answerFile = (source: Promise<File>): Promise<void> => answer(source.then((file) => ({ file })));
  useEffect(() => {
    if (asked) void answer(asked);
  }, [release?.number]);
  function close(): void {
    dropFragment();
    setAsked(undefined);
    setAnswered(undefined);
  }
  const sample = dataset && sampleOf(dataset);
  // The form stays in place, hidden, so that a question can be reworded and tried again.
  return (
    <>
      <div hidden={answered !== undefined}>
        <DropZone
          invitation={KIND_WORDS[kind].invitation}
          onFiles={([file]) => answerFile(heldInMemory(file))}
        >
          {busy
            ? "Working…"
            : `A CSV or Excel file. It is not stored${kind === "bloom" ? "" : " unless you choose to keep it"}.`}
        </DropZone>
        <Problem error={error} />
        {asked && !answered && kind !== "bloom" && (
          <CorrectionsForm
            file={asked.file}
            error={error}
            key={asked.file}
            onRetry={(corrections) => answer({ ...asked, corrections })}
          />
        )}
        {sample && (
          <div class="actions">
            <button
              type="button"
              disabled={busy}
              onClick={() => answerFile(fetchFile(`${dataset}.new.csv`, sample))}
            >
              Use the example's new file
            </button>
          </div>
        )}
        {kind === "bloom" && (
          <QuestionForm aims={aims} onAims={setAims} onQuestions={(file) => answer({ file })} />
        )}
        {dataset && isOpen && !answered && kind !== "bloom" && (
          <KeptClasses
            dataset={dataset}
            onOpen={(kept) => answer(kept.then((each) => ({ ...each, isKept: true })))}
          />
        )}
      </div>
      {answered && asked && isOpen && (
        <Results replied={answered}>
          <button type="button" onClick={close}>
            {kind === "bloom" ? "Other questions" : "Another file"}
          </button>
          {dataset && kind !== "bloom" && (
            <KeepButton dataset={dataset} {...asked} onKept={() => setAsked({ ...asked, isKept: true })} />
          )}
        </Results>
      )}
    </>
  );
}
