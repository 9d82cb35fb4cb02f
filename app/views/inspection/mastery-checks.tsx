import type { VNode } from "preact";
import type { MasteryChecks } from "../../../shared/kinds/mastery/checks/checks.ts";
import { type Fact, Section } from "../parts/layout.tsx";
import { capitalised, fixed } from "../words.ts";
import { Items } from "./items.tsx";
import { LabelsView } from "./labels.tsx";
import { QMatrixView } from "./qmatrix.tsx";
import { ResidualsView } from "./residuals.tsx";
import { SkillsAndProfiles } from "./skills.tsx";

export function masteryFacts({ profileAccuracy, residuals, items, qMatrix }: MasteryChecks): Fact[] {
  const flagged = items.filter(({ flags }) => flags.length > 0).length;
  return [
    { label: "Profile accuracy", value: fixed(profileAccuracy, 3), note: "every skill right at once" },
    {
      label: "SRMSR",
      value: fixed(residuals?.srmsr, 4),
      note: `${fixed(residuals?.srmsrByChance, 4)} from sampling alone`,
    },
    { label: "Flagged items", value: String(flagged), note: `of ${items.length}` },
    { label: "Q-matrix suggestions", value: String(qMatrix.suggestions.length), note: "none is applied" },
  ];
}

export function MasteryChecksView({ checks }: { checks: MasteryChecks }): VNode {
  return (
    <>
      <nav class="contents" aria-label="The checks">
        <a href="#accuracy">Skills and profiles</a>
        <a href="#qmatrix">Q-matrix</a>
        {checks.residuals && <a href="#fit">Fit</a>}
        <a href="#items">Items</a>
        <a href="#labels">Labels</a>
      </nav>
      <SkillsAndProfiles checks={checks} />
      <QMatrixView checks={checks.qMatrix} skills={checks.skills.map(({ skill }) => skill)} />
      {checks.residuals && <ResidualsView residuals={checks.residuals} />}
      <Items items={checks.items} />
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
