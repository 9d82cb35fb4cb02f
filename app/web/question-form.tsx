import type { VNode } from "preact";
import { levelNames } from "../../shared/kinds/bloom/levels.ts";
import { readLines } from "../../shared/kinds/bloom/lines.ts";
import { capitalised } from "../views/words.ts";
import { csvFile } from "./csv-file.ts";
import { TextField } from "./text-field.tsx";

const LEVELS = levelNames(6).map(capitalised);

/** What typed questions and a dropped file are both compared with. */
export interface Aims {
  readonly intended: string;
  readonly blueprint: string;
}

interface Props {
  readonly aims: Aims;
  readonly onAims: (aims: Aims) => void;
  readonly onQuestions: (file: File) => void;
}

export function QuestionForm({ aims, onAims, onQuestions }: Props): VNode {
  function submit(event: Event): void {
    event.preventDefault();
    const lines = readLines(String(new FormData(event.currentTarget as HTMLFormElement).get("questions")));
    const rows = lines.map(({ id, text, intended }, index) => [id ?? `Q${index + 1}`, text, intended ?? ""]);
    onQuestions(csvFile("questions.csv", { columns: ["id", "text", "intended"], rows }));
  }
  return (
    <form class="fields" onSubmit={submit}>
      <label class="whole">
        Or type questions, one to a line. You can paste a column of levels beside them
        <textarea name="questions" rows={5} required placeholder="Explain why the seasons change." />
      </label>
      <label>
        Intended level, where a question names none
        <select
          value={aims.intended}
          onChange={({ currentTarget }) => onAims({ ...aims, intended: currentTarget.value })}
        >
          <option value="">Not set</option>
          {LEVELS.map((level) => (
            <option>{level}</option>
          ))}
        </select>
      </label>
      <TextField
        label="Blueprint to compare with (optional)"
        class="growing"
        placeholder="remember=20, understand=30, apply=50"
        value={aims.blueprint}
        onValue={(blueprint) => onAims({ ...aims, blueprint })}
      />
      <button type="submit" class="primary">
        Tag the questions
      </button>
    </form>
  );
}
