import type { VNode } from "preact";
import type { MasteryChecks, ProfileCheck, SkillCheck } from "../../../shared/kinds/mastery/checks/checks.ts";
import { ShareBar } from "../parts/bars.tsx";
import { type Column, DataTable, numberColumn, textColumn } from "../parts/data-table.tsx";
import { Section } from "../parts/layout.tsx";
import { listed, threeDecimals } from "../words.ts";

function skillColumns({ skills, classical }: MasteryChecks): Column<SkillCheck>[] {
  const ifKnown = (heading: string, values?: readonly (number | null)[]): Column<SkillCheck>[] =>
    values ? [numberColumn(heading, (skill) => values[skills.indexOf(skill)], threeDecimals)] : [];
  return [
    textColumn("Skill", ({ skill }) => skill),
    numberColumn("Accuracy", ({ accuracy }) => accuracy, threeDecimals),
    ...ifKnown("Consistency", classical?.consistency?.skills),
    numberColumn("Prevalence", ({ prevalence }) => prevalence, threeDecimals),
    ...ifKnown("Its standard error", classical?.prevalenceErrors),
    { heading: "0 to 1", class: "picture wide", cell: ({ prevalence }) => <ShareBar share={prevalence} /> },
    numberColumn("Items", ({ itemCount }) => itemCount, String),
    numberColumn("Solo items", ({ soloItemCount }) => soloItemCount, String),
  ];
}

export function SkillsAndProfiles({ checks }: { checks: MasteryChecks }): VNode {
  const { skills, profiles } = checks;
  const consistency = checks.classical?.consistency;
  const onConsistency = consistency
    ? ` Consistency is the chance of the same call on a second, parallel test; for the whole profile it is ${threeDecimals(consistency.profile)}.`
    : "";
  const profileColumns: Column<ProfileCheck>[] = [
    {
      heading: "Skills mastered",
      class: "prose",
      cell: ({ profile }) => <Profile profile={profile} skills={skills} />,
    },
    numberColumn("Accuracy", ({ accuracy }) => accuracy, threeDecimals),
    numberColumn("Share", ({ share }) => share, threeDecimals),
    { heading: "0 to 1", class: "picture wide", cell: ({ share }) => <ShareBar share={share} /> },
  ];
  return (
    <Section
      id="accuracy"
      title="Skills and profiles"
      lead={`Accuracy is the chance that the more likely call is right, if the model is.${onConsistency} Prevalence is the share of students who have mastered the skill. A solo item needs no other skill but its prerequisites.`}
    >
      <DataTable label="Skills" columns={skillColumns(checks)} rows={skills} />
      <h3>The most common profiles</h3>
      <DataTable label="Profiles" columns={profileColumns} rows={profiles} />
    </Section>
  );
}

function Profile({ profile, skills }: { profile: readonly number[]; skills: readonly SkillCheck[] }): VNode {
  const mastered = skills.filter((_, index) => profile[index] === 1).map(({ skill }) => skill);
  const lacking = skills.map(({ skill }) => skill).filter((skill) => !mastered.includes(skill));
  if (mastered.length === 0 || lacking.length === 0) return <>{mastered.length === 0 ? "None" : "All"}</>;
  return <>{lacking.length * 2 < mastered.length ? `All but ${listed(lacking)}` : listed(mastered)}</>;
}
