import type { VNode } from "preact";
import { Spoken } from "../../views/parts/layout.tsx";
import type { OpenDraft } from "../drafts/use-draft.ts";
import { Reveal } from "../reveal.tsx";
import { Unreadable } from "./unreadable.tsx";

export function Prerequisites({ open }: { open: OpenDraft }): VNode {
  const { prerequisites, qmatrix, files } = open.draft;
  if (files.prerequisites?.fault) return <Unreadable open={open} table="prerequisites" />;
  function add(event: Event): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const [skill, requires] = ["skill", "requires"].map((field) => String(form.get(field)));
    if (skill !== requires) open.edit({ type: "prerequisite", skill, requires, holds: true });
  }
  const choice = (label: string, name: string, skills: readonly string[]): VNode => (
    <label>
      {label}
      <select name={name}>
        {skills.map((skill) => (
          <option value={skill}>{skill}</option>
        ))}
      </select>
    </label>
  );
  const count = prerequisites.length > 0 ? ` (${prerequisites.length})` : "";
  return (
    <Reveal summary={`Skills that build on others${count}`}>
      <p class="lead">State this only where nobody can have the one skill without the other.</p>
      <ul>
        {prerequisites.map(({ skill, requires }) => (
          <li>
            <strong>{skill}</strong> builds on <strong>{requires}</strong>
            <button
              type="button"
              class="quiet"
              onClick={() => open.edit({ type: "prerequisite", skill, requires, holds: false })}
            >
              Remove <Spoken>{`${skill} builds on ${requires}`}</Spoken>
            </button>
          </li>
        ))}
      </ul>
      <form class="fields" onSubmit={add}>
        {choice("Later skill", "skill", qmatrix.skills.toReversed())}
        {choice("Builds on", "requires", qmatrix.skills)}
        <button type="submit">Add the pair</button>
      </form>
    </Reveal>
  );
}
