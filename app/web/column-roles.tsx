import type { VNode } from "preact";
import type { FileColumn } from "../drafts/review.ts";
import { usePortion } from "../views/parts/portion.tsx";
import { ROLE_WORDS } from "./setting-words.ts";

interface Props {
  readonly columns: readonly FileColumn[];
  /** The `columns` setting, which holds only what the teacher has changed. */
  readonly chosen: unknown;
  readonly onChosen: (chosen?: object) => void;
}

export function ColumnRoles({ columns, chosen: setting, onChosen }: Props): VNode {
  const chosen = new Map(Object.entries(setting ?? {}));
  const titles = columns.map(({ title }) => title);
  // A column of an earlier file is listed too, so that what was said of it can be taken back.
  const gone = [...chosen.keys()].flatMap((title): FileColumn[] =>
    titles.includes(title) ? [] : [{ title }],
  );
  // The setting goes by title, so it cannot tell apart columns that share one.
  const named = columns.filter(({ title }) => titles.indexOf(title) === titles.lastIndexOf(title));
  const { shown, more } = usePortion([...gone, ...named], 40);
  function choose(title: string, role: string): void {
    const entries = [...new Map(chosen).set(title, role)].filter(([, each]) => each !== "");
    onChosen(entries.length > 0 ? Object.fromEntries(entries) : undefined);
  }
  return (
    <>
      <div class="fields columns">
        {shown.map(({ title, role }) => (
          <label key={title}>
            <span title={title}>{title}</span>
            <select
              aria-label={`What the column ${title} holds`}
              value={chosen.get(title) ?? ""}
              onChange={(event) => choose(title, event.currentTarget.value)}
            >
              <optgroup label="As found">
                <option value="">{role && !chosen.has(title) ? ROLE_WORDS[role] : "Automatic"}</option>
              </optgroup>
              <optgroup label="Set to">
                {Object.entries(ROLE_WORDS).map(([value, words]) => (
                  <option value={value}>{words}</option>
                ))}
              </optgroup>
            </select>
          </label>
        ))}
      </div>
      {more}
    </>
  );
}
