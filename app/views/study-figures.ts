import * as Plot from "@observablehq/plot";
import type { DesignName } from "../../shared/kinds/mastery/study/designs.ts";
import { groupOutcomes } from "../../shared/kinds/mastery/study/results.ts";
import { LIMIT, type Outcome, SUBSCORE } from "../../shared/kinds/mastery/study/run.ts";
import { mean } from "../../shared/numerics/statistics.ts";
import { BLUE, INK, MUTED, ORANGE, SERIES } from "./palette.ts";
import { type LegendEntry, svgFile } from "./svg.ts";

type Measure = "par" | "aar" | "rmse";

interface Series extends LegendEntry {
  readonly method: string;
  readonly measure?: Measure;
}

/** Lines of a measure against one factor, in a grid of panels. Other factors are averaged over. */
interface Panels {
  readonly file: string;
  readonly title: string;
  readonly design: DesignName;
  readonly series: readonly Series[];
  readonly measure: Measure;
  readonly x: "students" | "augmentedRows";
  row(outcome: Outcome): string;
  /** Whether each rate of wrong labels has its own line, paler as the rate rises. */
  readonly byWrongLabels?: boolean;
}

const AXES = {
  students: "Labelled students",
  augmentedRows: "Augmented rows",
  par: "Share of whole profiles right (PAR)",
  aar: "Share of single skills right (AAR)",
  rmse: "Root mean square error of mastery",
};

const line = (method: string, colour: string, dash?: string): Series => ({
  method,
  label: method,
  colour,
  dash,
});
const YARDSTICKS = [
  { ...line(LIMIT, INK, "2 3"), label: "Bayes limit" },
  { ...line(SUBSCORE, MUTED, "8 3 2 3"), label: "subscore rule" },
];
const ruleOf = ({ rule = "" }: Outcome): string => rule.toUpperCase();

const FIGURES: readonly Panels[] = [
  ...[
    ["nn", "network"],
    ["svm", "SVMs"],
  ].map(
    ([suffix, name]): Panels => ({
      file: `sdcm-da-${suffix}`,
      title: `The ${name} with and without augmentation. Paler lines have more wrong labels`,
      design: "sdcm-da",
      series: [line(`sdcm-da-${suffix}`, ORANGE), line(`labels-only-${suffix}`, BLUE, "5 3")],
      measure: "par",
      x: "students",
      row: ruleOf,
      byWrongLabels: true,
    }),
  ),
  {
    file: "sdcm-da-methods",
    title: "Methods on the SDCM-DA grid, averaged over the rates of wrong labels",
    design: "sdcm-da",
    series: [
      line("bayes", BLUE),
      line("sdcm-da-nn", ORANGE),
      line("dina", SERIES[2], "5 3"),
      line("acdm", SERIES[3], "5 3"),
      line("dino", SERIES[5], "5 3"),
      ...YARDSTICKS,
    ],
    measure: "par",
    x: "students",
    row: ruleOf,
  },
  {
    file: "augmented-rows",
    title: "SDCM-DA against the number of augmented rows",
    design: "augmented-rows",
    series: [line("sdcm-da-nn", ORANGE), line("sdcm-da-svm", BLUE)].flatMap((series) => [
      { ...series, label: `${series.label}, PAR` },
      { ...series, label: `${series.label}, AAR`, measure: "aar", dash: "5 3" },
    ]),
    measure: "par",
    x: "augmentedRows",
    row: ruleOf,
  },
  ...(["par", "aar", "rmse"] as const).map(
    (measure): Panels => ({
      file: `bi-qnn-${measure}`,
      title: "Methods on the Bi-QNN design",
      design: "bi-qnn",
      series: [
        line("bayes", BLUE),
        line("bi-qnn", SERIES[6]),
        line("sdcm-da-nn", ORANGE),
        line("labels-only-nn", SERIES[5], "5 3"),
        line("gdina", SERIES[2], "5 3"),
        ...YARDSTICKS,
      ],
      measure,
      x: "students",
      row: ({ skills, items }) => `${skills} skills, ${items} items`,
    }),
  ),
];

/** SVG files by name, for the designs and methods that were run. */
export function studyFigures(outcomes: readonly Outcome[]): Record<string, string> {
  const files: Record<string, string> = {};
  for (const figure of FIGURES) {
    const own = outcomes.filter(({ design }) => design === figure.design);
    const series = figure.series.filter(({ method }) => own.some((outcome) => outcome.method === method));
    if (series.some((entry) => !YARDSTICKS.includes(entry)))
      files[`${figure.file}.svg`] = panelsFigure({ ...figure, series }, own);
  }
  const hard = outcomes.filter(({ design }) => design === "hard");
  return hard.length === 0 ? files : { ...files, "hard.svg": hardFigure(hard) };
}

const distinct = <Value>(values: readonly Value[]): Value[] => [...new Set(values)];
const columnOf = ({ quality }: Outcome): string =>
  `${quality} ${quality === "high" || quality === "low" ? "quality" : "items"}`;

function panelsFigure(
  { title, series, measure, x, row, byWrongLabels }: Panels,
  outcomes: readonly Outcome[],
): string {
  const lines = series.map(({ method, colour, dash, measure: shown = measure }) => {
    const points = groupOutcomes(
      outcomes.filter((outcome) => outcome.method === method),
      (outcome) => [row(outcome), outcome.quality, outcome[x], byWrongLabels && outcome.wrongLabels],
    ).map((runs) => ({
      fy: row(runs[0]),
      fx: columnOf(runs[0]),
      x: runs[0][x],
      y: mean(runs.map((run) => run[shown])),
      strength: byWrongLabels ? 1 - 1.5 * (runs[0].wrongLabels ?? 0) : 1,
    }));
    const channels = {
      fx: "fx",
      fy: "fy",
      x: "x",
      y: "y",
      z: "strength",
      strokeOpacity: "strength",
      sort: "x",
    };
    return Plot.line(points, { ...channels, stroke: colour, strokeWidth: 1.8, strokeDasharray: dash });
  });
  const label = series.some((entry) => entry.measure) ? "Share right" : AXES[measure];
  return svgFile({
    title,
    legend: series,
    plot: {
      width: 900,
      height: 680,
      marginTop: 44,
      marginBottom: 44,
      marginLeft: 56,
      marginRight: 120,
      fx: { domain: distinct(outcomes.map(columnOf)), label: null, padding: 0.1 },
      fy: { domain: distinct(outcomes.map(row)), label: null, padding: 0.12 },
      x: {
        type: "log",
        ticks: distinct(outcomes.map((outcome) => outcome[x] ?? 0)),
        tickFormat: "~s",
        inset: 8,
        label: AXES[x],
        labelAnchor: "center",
        labelArrow: "none",
      },
      y: { label, labelAnchor: "center", labelArrow: "none", grid: true, nice: true, ticks: 5 },
      opacity: { domain: [0, 1] },
      marks: [Plot.frame({ strokeOpacity: 0.2 }), ...lines],
    },
  });
}

/** Troubles by methods: the share of profiles right, shaded by the distance to the limit. */
function hardFigure(outcomes: readonly Outcome[]): string {
  const cells = groupOutcomes(outcomes, ({ trouble, method }) => [trouble, method]).map((runs) => ({
    x: runs[0].method,
    y: runs[0].trouble,
    par: mean(runs.map(({ par }) => par)),
    gap: mean(runs.map(({ gap = 0 }) => gap)),
  }));
  const methods = distinct(cells.map(({ x }) => x));
  return svgFile({
    title: "Hard classrooms: share of whole profiles right. Darker is further from the limit",
    plot: {
      width: Math.max(660, 140 + 78 * methods.length),
      height: 440,
      marginLeft: 130,
      marginTop: 44,
      marginBottom: 4,
      padding: 0.04,
      x: {
        domain: methods,
        axis: "top",
        label: null,
        tickSize: 0,
        tickFormat: (method: string) => method.replace(/-(nn|svm)$/, "\n$1"),
      },
      y: { domain: distinct(cells.map(({ y }) => y)), label: null, tickSize: 0 },
      opacity: { domain: [0, 0.5], range: [0.03, 0.6], clamp: true },
      marks: [
        Plot.cell(cells, { x: "x", y: "y", fill: ORANGE, fillOpacity: "gap" }),
        Plot.text(cells, { x: "x", y: "y", text: ({ par }) => par.toFixed(2) }),
      ],
    },
  });
}
