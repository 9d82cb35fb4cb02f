import type { VNode } from "preact";
import type { MasteryChecks } from "../../../shared/kinds/mastery/checks/checks.ts";
import { type Fact, Section } from "../parts/layout.tsx";
import { capitalised, fixed, pValue } from "../words.ts";
import { ClassicalView } from "./classical.tsx";
import { GroupsView } from "./groups.tsx";
import { Items } from "./items.tsx";
import { LabelsView } from "./labels.tsx";
import { PrerequisitesView } from "./prerequisites.tsx";
import { QMatrixView } from "./qmatrix.tsx";
import { ResidualsView } from "./residuals.tsx";
import { SkillsAndProfiles } from "./skills.tsx";
import { isSmallClass, SmallClassNote } from "./small-class.tsx";
import { StudentsView } from "./students.tsx";

export function masteryFacts({
  profileAccuracy,
  residuals,
  items,
  qMatrix,
  classical,
}: MasteryChecks): Fact[] {
  const flagged = items.filter(({ flags }) => flags.length > 0).length;
  const fit = classical?.absoluteFit;
  return [
    { label: "Profile accuracy", value: fixed(profileAccuracy, 3), note: "every skill right at once" },
    {
      label: "SRMSR",
      value: fixed(residuals?.srmsr, 4),
      note: `${fixed(residuals?.srmsrByChance, 4)} from sampling alone`,
    },
    ...(fit
      ? [
          { label: "M2", value: fixed(fit.m2, 1), note: `${fit.df} degrees of freedom, p ${pValue(fit.p)}` },
          {
            label: "RMSEA2",
            value: fixed(fit.rmsea2, 4),
            note: `90% interval ${fixed(fit.low, 4)} to ${fixed(fit.high, 4)}`,
          },
        ]
      : []),
    {
      label: "Flagged items",
      value: String(flagged),
      note: `of ${items.length}${isSmallClass(items) ? "; a small class can hide more" : ""}`,
    },
    { label: "Q-matrix suggestions", value: String(qMatrix.suggestions.length), note: "none is applied" },
  ];
}

export function MasteryChecksView({ checks }: { checks: MasteryChecks }): VNode {
  const { classical, groups, prerequisites = [], students } = checks;
  const hasUnusual = students !== undefined && students.misfitCount + students.alike.length > 0;
  return (
    <>
      <SmallClassNote items={checks.items} />
      <nav class="contents" aria-label="The checks">
        <a href="#accuracy">Skills and profiles</a>
        <a href="#qmatrix">Q-matrix</a>
        {checks.residuals && <a href="#fit">Fit</a>}
        <a href="#items">Items</a>
        {classical?.parameters && <a href="#parameters">Parameters</a>}
        {groups && <a href="#groups">Groups</a>}
        {hasUnusual && <a href="#students">Unusual answers</a>}
        <a href="#labels">Labels</a>
      </nav>
      <SkillsAndProfiles checks={checks} />
      <QMatrixView checks={checks.qMatrix} skills={checks.skills.map(({ skill }) => skill)} />
      {prerequisites.length > 0 && <PrerequisitesView checks={prerequisites} />}
      {checks.residuals && <ResidualsView residuals={checks.residuals} />}
      <Items items={checks.items} />
      {classical && <ClassicalView checks={classical} />}
      {groups && <GroupsView checks={checks} />}
      {hasUnusual && <StudentsView checks={students} />}
      <LabelsView checks={checks.labels} />
      {checks.omitted.length > 0 && (
        <Section title="Not checked in full">
          <ul class="footnotes">
            {checks.omitted.map(({ check, reason }) => (
              <li>
                <strong>{capitalised(check)}.</strong> {capitalised(reason)}
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
