import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { quote } from "../../shared/contracts/errors.ts";
import type { Entrant } from "../../shared/pipeline/taking/schemas.ts";
import { nameKey } from "../../shared/tables/names.ts";
import type { Edit } from "../drafts/edits.ts";
import { Section } from "../views/parts/layout.tsx";
import { datasetPath, send } from "./api.ts";
import { dropKept } from "./drafts/kept.ts";
import type { FollowedDataset } from "./followed-dataset.ts";
import { Problem, useAction, useLoaded } from "./requests.tsx";
import { fetchStudents } from "./students.ts";
import { TextField } from "./text-field.tsx";

const MAX_SUGGESTED = 2000;

/** An id is taken as it is typed, since a kept class or a test may hold a student whom the results do not. */
function studentCalled(typed: string, students: readonly Entrant[]): Entrant {
  const named = students.filter(({ id, name = id }) => nameKey(name) === nameKey(typed));
  const student = students.find(({ id }) => id === typed);
  if (!student && named.length > 1)
    throw new Error(
      `Several students are called ${quote(typed)}. Type the id: ${named.map(({ id }) => id).join(" or ")}.`,
    );
  return student ?? named[0] ?? { id: typed };
}

/** A dropped file cannot be searched here, so any may hold the student. */
function mayHold(edit: Edit, id: string): boolean {
  if (edit.type === "label") return nameKey(edit.id) === nameKey(id);
  return edit.type === "file" || (edit.type === "grid" && edit.table === "labels");
}

export function EraseStudent({ followed }: { followed: FollowedDataset }): VNode {
  const { dataset, release } = followed.inspection;
  const [typed, setTyped] = useState("");
  const [erased, setErased] = useState<string>();
  const { value: students = [] } = useLoaded(
    () => fetchStudents(followed.inspection),
    [release?.number, erased],
  );
  const { busy, error, run } = useAction([typed]);
  async function erase(): Promise<void> {
    setErased(undefined);
    const { id, name } = studentCalled(typed.trim(), students);
    const who = name && name !== id ? `${name} (${id})` : id;
    const drafts = "Any file that you dropped in and have not saved goes too.";
    if (!confirm(`Erase ${who} from ${quote(dataset)}? This cannot be undone. ${drafts}`)) return;
    await send(datasetPath(dataset, "students"), { method: "DELETE", query: { id } });
    await dropKept(dataset, (edit) => !mayHold(edit, id));
    setTyped("");
    setErased(who);
    followed.refresh();
  }
  function submit(event: Event): void {
    event.preventDefault();
    void run(erase);
  }
  return (
    <Section
      title="Erase one student"
      lead="Takes their name, answers and your judgements out of every stored file, kept class and test."
    >
      <form class="fields" onSubmit={submit}>
        <TextField
          label="Name or id"
          class="naming"
          list="students"
          pattern=".*\S.*"
          value={typed}
          onValue={setTyped}
        />
        <datalist id="students">
          {students.slice(0, MAX_SUGGESTED).map(({ id, name }) => (
            <option value={id}>{name}</option>
          ))}
        </datalist>
        <button type="submit" class="danger" disabled={busy}>
          {busy ? "Erasing…" : "Erase"}
        </button>
      </form>
      <Problem error={error} />
      {erased && (
        <p class="notices" role="status">
          {erased} is erased. Earlier releases hold no name or answers of theirs, but did learn from them.
          Remove them from your own files, downloads and backups too.
        </p>
      )}
    </Section>
  );
}
