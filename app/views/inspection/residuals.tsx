import { cell, type PlotOptions, text } from "@observablehq/plot";
import type { ComponentChildren, VNode } from "preact";
import type { PairResidual, Residuals } from "../../../shared/kinds/mastery/checks/checks.ts";
import { clamp, range } from "../../../shared/numerics/statistics.ts";
import { counted } from "../../../shared/tables/names.ts";
import { BLUE, ORANGE } from "../palette.ts";
import { Chart, labelRoom } from "../parts/chart.tsx";
import { type Column, DataTable, numberColumn } from "../parts/data-table.tsx";
import { Flag, Section } from "../parts/layout.tsx";
import { fixed, shortened } from "../words.ts";

/** Names that are whole questions get a line each. */
function pairName(items: readonly string[]): ComponentChildren {
  if (items.every((name) => shortened(name) === name)) return items.join(" and ");
  return (
    <ul class="pair">
      {items.map((name) => (
        <li title={name}>{name}</li>
      ))}
    </ul>
  );
}

const PAIR_COLUMNS: Column<PairResidual>[] = [
  { heading: "Pair", class: "prose", cell: ({ items }) => pairName(items) },
  numberColumn("Observed", ({ observed }) => observed, fixed),
  numberColumn("Predicted", ({ predicted }) => predicted, fixed),
  { heading: "Beyond chance", cell: ({ significant }) => (significant ? <Flag>yes</Flag> : "no") },
];

export function ResidualsView({ residuals }: { residuals: Residuals }): VNode {
  // Twice the sampling noise is ordinary, so the scale is at least wide enough to leave that pale.
  const limit = Math.max(0.1, 5 * residuals.srmsrByChance);
  const { significantCount, pairCount } = residuals;
  const beyond =
    significantCount === undefined
      ? ""
      : ` Beyond chance: ${significantCount} of ${counted(pairCount, "pair")}.`;
  return (
    <Section
      id="fit"
      title="Fit of item pairs"
      lead={`Observed less predicted correlations. Their root mean square, the SRMSR, is ${fixed(residuals.srmsr, 4)}; sampling alone would give about ${fixed(residuals.srmsrByChance, 4)}.${beyond}`}
    >
      <div class="side-by-side">
        <figure>
          <Chart label="Heat map of the residuals of item pairs" plot={heatMap(residuals, limit)} />
          <figcaption>
            Orange (+): more alike than predicted. Blue (−): less alike. Signs mark residuals past{" "}
            {fixed(limit / 2)}, and full colour is {fixed(limit)} or more.
          </figcaption>
        </figure>
        <div>
          <h3>Furthest from the model</h3>
          <DataTable
            label="Item pairs furthest from the model"
            columns={PAIR_COLUMNS}
            rows={residuals.worstPairs}
          />
        </div>
      </div>
    </Section>
  );
}

function heatMap({ items, matrix }: Residuals, limit: number): PlotOptions {
  const pairs = matrix.flatMap((row, y) =>
    row.flatMap((residual, x) => (residual === null || x >= y ? [] : [{ x, y, residual }])),
  );
  const side = (items.length - 1) * clamp(Math.floor(400 / items.length), 13, 36);
  const margin = labelRoom(items);
  const axis = {
    label: null,
    tickSize: 0,
    padding: 0.08,
    tickFormat: (index: number) => shortened(items[index]),
  };
  return {
    width: side + margin + 8,
    height: side + margin + 8,
    marginLeft: margin,
    marginBottom: margin,
    marginTop: 8,
    marginRight: 8,
    x: { ...axis, domain: range(items.length - 1), tickRotate: -90 },
    y: { ...axis, domain: range(items.length).slice(1) },
    color: { type: "linear", domain: [-limit, 0, limit], range: [BLUE, "#f4f4f2", ORANGE], clamp: true },
    marks: [
      cell(pairs, {
        x: "x",
        y: "y",
        fill: "residual",
        title: ({ x, y, residual }) => `${items[x]} and ${items[y]}: ${fixed(residual, 3)}`,
      }),
      text(
        pairs.filter(({ residual }) => Math.abs(residual) > limit / 2),
        {
          x: "x",
          y: "y",
          fill: "white",
          fontWeight: 700,
          text: ({ residual }) => (residual > 0 ? "+" : "−"),
        },
      ),
    ],
  };
}
