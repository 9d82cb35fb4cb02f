import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { KINDS, type Kind } from "../../shared/pipeline/kinds.ts";
import type { ReplyJson } from "../views/reply.ts";
import { type Call, datasetPath, fetchFile, fetchJson, heldInMemory } from "./api.ts";
import { DropZone } from "./drop-zone.tsx";
import { KIND_WORDS } from "./kind-words.ts";
import { QuestionForm } from "./question-form.tsx";
import { Problem, useAction } from "./requests.tsx";
import { type Replied, Results } from "./results.tsx";
import { dropFragment } from "./route.tsx";

/** A file on the server that can be answered with one click. */
export interface Offer {
  readonly label: string;
  readonly name: string;
  readonly path: string;
}

interface Props {
  readonly kind: Kind;
  /** Without one, the built-in model tags questions. */
  readonly dataset?: string;
  readonly offers?: readonly Offer[];
}

export function ReplyPanel({ kind, dataset, offers = [] }: Props): VNode {
  const [replied, setReplied] = useState<Replied>();
  const [aims, setAims] = useState({ intended: "", blueprint: "" });
  const { busy, error, run } = useAction();
  const path = dataset ? datasetPath(dataset, KINDS[kind].verb) : "/v1/bloom";
  const ask = (source: File | Promise<File>): Promise<void> =>
    run(async () => {
      const file = await source;
      const call: Call = { method: "POST", body: file, query: { file: file.name, detail: true, ...aims } };
      dropFragment();
      setReplied({ file, path, call, reply: await fetchJson<ReplyJson>(path, call) });
    });
  // The form stays in place, hidden, so that a question can be reworded and tried again.
  return (
    <>
      <div hidden={replied !== undefined}>
        <DropZone invitation={KIND_WORDS[kind].invitation} onFiles={([file]) => ask(heldInMemory(file))}>
          A CSV or Excel file. It is not stored.
        </DropZone>
        <Problem error={error} />
        <div class="actions">
          {offers.map((offer) => (
            <button type="button" disabled={busy} onClick={() => ask(fetchFile(offer.name, offer.path))}>
              {offer.label}
            </button>
          ))}
          <span class="note" role="status">
            {busy && "Working…"}
          </span>
        </div>
        {kind === "bloom" && <QuestionForm aims={aims} onAims={setAims} onQuestions={ask} />}
      </div>
      {replied && <Results replied={replied} onClose={() => setReplied(undefined)} />}
    </>
  );
}
