import type { VNode } from "preact";
import type { Comparison, Estimate, Standing } from "../../../shared/pipeline/schemas.ts";
import { type Column, DataTable, numberColumn } from "../parts/data-table.tsx";
import { Section } from "../parts/layout.tsx";
import { fixed, number, sentence, spelledOut } from "../words.ts";

const CRITERIA = ["aic", "bic"];
/** A smaller lead in log-loss is of no practical use, however sure. */
const MIN_LEAD = 0.005;

/** `live` names the method that was released. */
export function ComparisonView({ comparison, live }: { comparison: Comparison; live?: string }): VNode {
  const { standings, reason } = comparison;
  const measures = comparison.measures.filter(({ name }) => standings.some(({ scores }) => scores[name]));
  const columns: Column<Standing>[] = [
    {
      heading: "Method",
      class: "unbroken",
      cell: ({ method }) => (
        <>
          {method} {method === live && <span class="badge live">live</span>}
        </>
      ),
    },
    ...measures.map(({ name }) => estimateColumn(spelledOut(name), ({ scores }) => scores[name])),
    ...(standings.some(({ lead }) => lead)
      ? [estimateColumn("Lead over the default", ({ lead }) => lead)]
      : []),
    ...CRITERIA.filter((name) => standings.some(({ fit }) => name in fit)).map((name) =>
      numberColumn<Standing>(
        spelledOut(name),
        ({ fit }) => fit[name] as number | undefined,
        (value) => number(Math.round(value)),
      ),
    ),
    ...(standings.some(({ fit }) => "rmsea2" in fit)
      ? [
          numberColumn<Standing>(
            "RMSEA2",
            ({ fit }) => fit.rmsea2 as number | undefined,
            (value) => fixed(value, 4),
          ),
        ]
      : []),
  ];
  return (
    <Section title="Why this method is live" lead={reason}>
      {columns.length > 1 && <DataTable label="Comparison of methods" columns={columns} rows={standings} />}
      <BesideRasch fit={standings.find(({ method }) => method === live)?.fit ?? {}} />
      <Footnotes comparison={{ ...comparison, measures }} />
    </Section>
  );
}

function BesideRasch({ fit }: { fit: Standing["fit"] }): VNode | null {
  if (!("raschLogLoss" in fit)) return null;
  const [own, rasch, error] = [fit.logLoss, fit.raschLogLoss, fit.leadStandardError].map(Number);
  return (
    <p>
      <strong>
        {rasch - own > Math.max(2 * error, MIN_LEAD)
          ? "This model predicts the answers better than one ability does."
          : "These answers do not show that the skills add anything to one ability."}
      </strong>{" "}
      Predicting each answer from all the others, its log-loss is {fixed(own, 3)}, and that of the rasch
      method {fixed(rasch, 3)}. The difference has a standard error of {fixed(error, 3)}. Lower is better.
    </p>
  );
}

function Footnotes({ comparison }: { comparison: Comparison }): VNode {
  const { measures, standings, skipped, folds } = comparison;
  return (
    <ul class="footnotes">
      {measures.map(({ name, description }, index) => (
        <li>
          <strong>
            {spelledOut(name)}
            {index === 0 && " (decides)"}.
          </strong>{" "}
          {sentence(description)}
        </li>
      ))}
      {measures.length > 0 && (
        <li>
          Means ± one standard error over {number(standings[0].heldOut)} held out
          {folds > 1 && `, in ${folds} folds`}. Higher is better.
        </li>
      )}
      {standings.some(({ fit }) => "aic" in fit) && (
        <li>AIC and BIC come from the fit to all students. Lower is better.</li>
      )}
      {skipped.map(({ method, reason }) => (
        <li>
          <strong>Not compared: {method}.</strong> {sentence(reason)}
        </li>
      ))}
    </ul>
  );
}

function estimateColumn(
  heading: string,
  pick: (standing: Standing) => Estimate | undefined,
): Column<Standing> {
  const cell = (standing: Standing): VNode | string => {
    const estimate = pick(standing);
    if (!estimate) return "–";
    return (
      <>
        {fixed(estimate.mean, 3)} <small>± {fixed(estimate.standardError, 3)}</small>
      </>
    );
  };
  return { heading, cell, class: "number", sortKey: (standing) => pick(standing)?.mean };
}
