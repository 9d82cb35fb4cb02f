import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ITEM_TITLES, KEY_TITLES, TEXT_TITLES } from "../../../shared/tables/columns.ts";
import { MAX_SKILLS } from "../../../shared/tables/limits.ts";
import { titleKey } from "../../../shared/tables/names.ts";
import type { OpenDraft } from "../drafts/use-draft.ts";
import { NameForm, RenameForm } from "./name-form.tsx";

/** These titles mean something else in the files that the grids are saved as. */
const RESERVED = [...ITEM_TITLES, ...TEXT_TITLES, ...KEY_TITLES, "id", "points", "marks", "skills", "total"];

/** Why a skill cannot have this name beside the others, if it cannot. */
function objectionToSkill(
  name: string,
  others: readonly string[],
  remarks: readonly string[],
): string | undefined {
  if (others.some((skill) => titleKey(skill) === titleKey(name))) return "There is such a skill already.";
  if (/[;|]/.test(name)) return "A skill's name cannot hold ; or |.";
  const isReserved = [...RESERVED, "", ...remarks.map(titleKey)].includes(titleKey(name));
  return isReserved
    ? "That word means something else in a table of skills. Add another word to it."
    : undefined;
}

/** The skills, to add, rename and remove. */
export function SkillList({ open }: { open: OpenDraft }): VNode {
  const { skills, items, remarks = [] } = open.draft.qmatrix;
  const [renaming, setRenaming] = useState<string>();
  const isShared = open.draft.courseSkills?.some((skill) => skill.isShared && skill.name === renaming);
  const isTicked = (skill: string): boolean => items.some((item) => item.skills.includes(skill));
  const twinOf = (name: string, own?: string): string | undefined =>
    skills.find((skill) => skill !== own && titleKey(skill) === titleKey(name));
  const objectTo = (name: string, own?: string): string | undefined =>
    objectionToSkill(
      name,
      skills.filter((skill) => skill !== own),
      remarks,
    );
  function add(skill: string): string | undefined {
    const objection = skills.length < MAX_SKILLS ? objectTo(skill) : `A quiz can have ${MAX_SKILLS} skills.`;
    if (!objection) open.edit({ type: "addSkill", skill });
    return objection;
  }
  function rename(skill: string, name: string): string | undefined {
    // A skill that is left from an earlier table may hand its judgements to the one that took its place.
    const mergedWith = isTicked(skill) ? undefined : twinOf(name, skill);
    const objection = mergedWith ? undefined : objectTo(name, skill);
    if (!objection) open.edit({ type: "renameSkill", skill, to: mergedWith ?? name });
    return objection;
  }
  return (
    <>
      <NameForm label="New skill" action="Add the skill" placeholder="Adding fractions" onName={add} />
      <ul class="chips" aria-label="Skills">
        {skills.map((skill) => (
          <li key={skill}>
            <button type="button" aria-label={`Rename or remove ${skill}`} onClick={() => setRenaming(skill)}>
              {skill} <span aria-hidden="true">✎</span>
            </button>
          </li>
        ))}
      </ul>
      {renaming !== undefined && skills.includes(renaming) && (
        <RenameForm
          name={renaming}
          onName={(name) => rename(renaming, name)}
          onRemove={isShared ? undefined : () => open.edit({ type: "removeSkill", skill: renaming })}
          note={
            isShared
              ? "Other quizzes need this skill, so it stays in the course. A new name holds for them too."
              : undefined
          }
          onClose={() => setRenaming(undefined)}
        />
      )}
    </>
  );
}
