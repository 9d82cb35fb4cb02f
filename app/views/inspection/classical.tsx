import type { VNode } from "preact";
import {
  type LikelihoodChecks,
  type ParameterCheck,
  REDUCED_RULES,
  type RuleChoice,
  type StepName,
} from "../../../shared/kinds/mastery/checks/likelihood/results.ts";
import type { ClassicalRule } from "../../../shared/kinds/mastery/methods/classical/rules.ts";
import { type Column, DataTable, numberColumn, textColumn } from "../parts/data-table.tsx";
import { Section } from "../parts/layout.tsx";
import { percent, pValue, threeDecimals } from "../words.ts";

const stepName = ({ item, step }: StepName): string =>
  step === undefined ? item : `${item}, to ${percent(step)}`;

const PARAMETER_COLUMNS: Column<ParameterCheck>[] = [
  textColumn("Item", stepName),
  textColumn("Parameter", ({ parameter }) => parameter),
  numberColumn("Estimate", ({ estimate }) => estimate, threeDecimals),
  numberColumn("Standard error", ({ standardError }) => standardError, threeDecimals),
];

const RULE_COLUMNS: Column<RuleChoice>[] = [
  textColumn("Item", stepName),
  textColumn("Chosen", ({ chosen }) => chosen),
  ...REDUCED_RULES.map((rule) =>
    numberColumn<RuleChoice>(
      rule,
      ({ tests }) => tests.find((test) => test.rule === rule && test.df > 0)?.p,
      pValue,
    ),
  ),
];

const effectsOn = (scale: string): string =>
  `The intercept and each skill's effect add up to ${scale} of a right answer.`;
const TWO_CHANCES = "Each item has a guess and a slip.";

const MEANINGS: Readonly<Record<ClassicalRule, string>> = {
  gdina: "Each parameter is the chance of a right answer with that pattern of the item's skills.",
  dina: TWO_CHANCES,
  dino: TWO_CHANCES,
  acdm: effectsOn("the chance"),
  llm: effectsOn("the log odds"),
  rrum: effectsOn("the log of the chance"),
};

export function ClassicalView({
  checks: { rule, parameters, ruleChoices },
}: {
  checks: LikelihoodChecks;
}): VNode {
  const hasSteps = parameters?.some(({ step }) => step !== undefined);
  return (
    <>
      {ruleChoices && (
        <Section
          id="rules"
          title="A simpler rule for each item"
          lead="The p-values of Wald's tests against G-DINA. A rule under 0.05 is rejected. Of the others, dina or dino is chosen first, and then the highest p-value. The live model is unchanged."
        >
          <DataTable label="Tests of simpler rules" columns={RULE_COLUMNS} rows={ruleChoices} />
        </Section>
      )}
      {parameters && (
        <Section
          id="parameters"
          title="Parameters"
          lead={`${MEANINGS[rule]}${hasSteps ? " With partial credit, a right answer means reaching the next score." : ""} A dash means that the answers do not identify the parameter.`}
        >
          <DataTable label="Parameters" columns={PARAMETER_COLUMNS} rows={parameters} />
        </Section>
      )}
    </>
  );
}
