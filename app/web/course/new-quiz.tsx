import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../../shared/tables/names.ts";
import { EMPTY_GRIDS } from "../../drafts/draft.ts";
import type { QuizOutline } from "../../drafts/review.ts";
import type { Item } from "../../drafts/schemas.ts";
import type { Column } from "../../views/parts/data-table.tsx";
import { fetchJson, jsonBody } from "../api.ts";
import type { FollowedDataset } from "../followed-dataset.ts";
import { Problem, useAction, useLoaded } from "../requests.tsx";
import { goTo } from "../route.tsx";
import { NameForm } from "../setup/name-form.tsx";
import { objectionToSkill } from "../setup/skill-list.tsx";
import { TickGrid } from "../setup/tick-grid.tsx";

interface Props {
  readonly followed: FollowedDataset;
  readonly quiz: string;
  readonly file: File;
  readonly onClose: () => void;
}

const PATH = "/v1/draft/quiz";
const TYPING_MILLISECONDS = 300;

function formWith(file: File, proposal?: object): FormData {
  const form = new FormData();
  if (proposal) form.set("file", jsonBody(proposal));
  form.set("responses", file);
  return form;
}

/** The ticks for a dropped file. They are laid over those that the course has, so they outlast a corrected file. */
export function NewQuiz({ followed, quiz, file, onClose }: Props): VNode {
  const { dataset } = followed.inspection;
  const query = { dataset, quiz: quiz || "new" };
  const read = useLoaded(
    () => fetchJson<QuizOutline>(PATH, { method: "POST", query, body: formWith(file) }),
    [file, quiz],
    TYPING_MILLISECONDS,
  );
  const [edits, setEdits] = useState<ReadonlyMap<string, Partial<Item>>>(new Map());
  const [added, setAdded] = useState<readonly string[]>([]);
  const saving = useAction([edits, file, quiz]);
  const outline = read.value;
  if (!outline || read.error)
    return read.error ? <Problem error={read.error} /> : <p class="note">Reading…</p>;
  const skills = [...outline.skills, ...added];
  const items = outline.items.map((item) => ({ ...item, ...edits.get(item.name) }));
  const edit = ({ name }: Item, change: Partial<Item>): void =>
    setEdits((held) => new Map(held).set(name, { ...held.get(name), ...change }));
  const unticked = items.filter((item) => item.skills.length === 0).length;
  function addSkill(skill: string): string | undefined {
    const objection = objectionToSkill(skill, skills);
    if (!objection) setAdded([...added, skill]);
    return objection;
  }
  async function save(): Promise<void> {
    const used = skills.filter((skill) => items.some((item) => item.skills.includes(skill)));
    const grids =
      outline?.isTicked && edits.size === 0
        ? undefined
        : { ...EMPTY_GRIDS, qmatrix: { skills: used, items } };
    const { afterRun } = await fetchJson<{ afterRun: number }>(PATH, {
      method: "PUT",
      query,
      body: formWith(file, { kept: [], grids }),
    });
    followed.expectRun(afterRun);
    onClose();
    goTo({ dataset, view: "results" });
  }
  const field = (name: "key" | "points", heading: string): Column<Item> => ({
    heading,
    class: name,
    cell: (item) => (
      <input
        aria-label={`${item.name}, ${heading.toLowerCase()}`}
        autocapitalize="off"
        value={item[name] ?? ""}
        onInput={(event) => edit(item, { [name]: event.currentTarget.value })}
      />
    ),
  });
  return (
    <fieldset class="setup" disabled={saving.busy}>
      <h3>Which skills does each item need?</h3>
      <p class="note">
        {file.name}: {counted(outline.studentCount, "student")} and {counted(items.length, "item")}.
      </p>
      <NameForm label="New skill" action="Add the skill" placeholder="Adding fractions" onName={addSkill} />
      <TickGrid<Item>
        label="Items by skill"
        rows={items}
        keyOf={({ name }) => name}
        first={{
          heading: "Item",
          cell: ({ name, text }) => (
            <>
              {name} {text !== name && <small>{text}</small>}
            </>
          ),
        }}
        skills={skills}
        cell={(item, skill, place) => (
          <label>
            <input
              type="checkbox"
              aria-label={`${item.name}, ${skill}`}
              {...place}
              checked={item.skills.includes(skill)}
              onChange={({ currentTarget: { checked } }) =>
                edit(item, {
                  skills: checked ? [...item.skills, skill] : item.skills.filter((other) => other !== skill),
                })
              }
            />
          </label>
        )}
        others={[field("key", "Right answer"), field("points", "Points")]}
      />
      <p class="more" role="status">
        {unticked > 0 && `${counted(unticked, "item")} without a skill will be left out. `}A right answer is
        needed only where the file holds what students chose or typed.
      </p>
      <Problem error={saving.error} />
      <div class="actions">
        <button
          type="button"
          class="primary"
          disabled={unticked === items.length || quiz === "" || read.loading}
          onClick={() => saving.run(save)}
        >
          {saving.busy ? "Saving…" : "Save and see the class"}
        </button>
        <button type="button" class="quiet" onClick={onClose}>
          Cancel
        </button>
      </div>
    </fieldset>
  );
}
