import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { fetchJson } from "./api.ts";
import { ColumnRoles } from "./column-roles.tsx";
import { useLoaded } from "./requests.tsx";
import { Reveal } from "./reveal.tsx";
import { namesSetting } from "./setting-words.ts";
import { TextField } from "./text-field.tsx";

/** How to read one file, as a call's query gives it. */
export interface Corrections {
  readonly columns: string;
  readonly missing: string;
}

export function correctionsOf({
  columns = {},
  missing = [],
}: {
  columns?: object;
  missing?: readonly string[];
}): Corrections {
  const pairs = Object.entries(columns).map((pair) => pair.join("="));
  return { columns: pairs.join(";"), missing: missing.join() };
}

interface Props {
  readonly file: File;
  readonly error?: Error;
  readonly onRetry: (corrections: Corrections) => void;
}

/** The controls that an error in another class's file may ask for. */
export function CorrectionsForm({ file, error, onRetry }: Props): VNode | null {
  const [chosen, setChosen] = useState<object>();
  const [missing, setMissing] = useState("");
  const { value } = useLoaded(
    async () => error && fetchJson<{ titles: string[] }>("/v1/draft/titles", { method: "POST", body: file }),
    [error],
  );
  if (!error) return null;
  const isAskedFor = ["columns", "missing"].some((name) => namesSetting(error.message, name));
  return (
    <Reveal summary="Read the file differently" when={isAskedFor}>
      <div class="fields">
        <TextField label="Codes for no answer" placeholder="9, 99" value={missing} onValue={setMissing} />
        <button
          type="button"
          class="primary"
          onClick={() => onRetry(correctionsOf({ columns: chosen, missing: [missing] }))}
        >
          Try again
        </button>
      </div>
      <ColumnRoles
        columns={value?.titles.map((title) => ({ title })) ?? []}
        chosen={chosen}
        onChosen={setChosen}
      />
    </Reveal>
  );
}
