import * as Plot from "@observablehq/plot";
import type { Replay } from "../../shared/adaptive-testing/replay.ts";
import { counted } from "../../shared/tables/names.ts";
import { BLUE, ORANGE } from "./palette.ts";
import { svgFile } from "./svg.ts";
import { capitalised } from "./words.ts";

const ORDERS = [
  { order: "adaptive", label: "Adaptive order", colour: BLUE },
  { order: "random", label: "Random order", colour: ORANGE, dash: "5 3" },
] as const;

/** Accuracy against length as an SVG file, with a panel for each measure. */
export function replayFigure({ students, measures, lengths, stopping }: Replay): string {
  const panels = measures.map(({ name, description }) => ({
    name,
    panel: capitalised(description),
  }));
  const lines = ORDERS.map(({ order, ...style }) =>
    Plot.line(
      panels.flatMap(({ name, panel }) =>
        lengths.map((length) => ({ panel, x: length.items, y: length[order][name] })),
      ),
      {
        fx: "panel",
        x: "x",
        y: "y",
        stroke: style.colour,
        strokeWidth: 2,
        strokeDasharray: "dash" in style ? style.dash : undefined,
      },
    ),
  );
  const stops = panels.map(({ name, panel }) => ({ panel, x: stopping.meanItems, y: stopping.scores[name] }));
  const longest = Math.max(stopping.meanItems, ...lengths.map(({ items }) => items));
  const lowest = Math.min(
    ...lengths.flatMap(({ adaptive, random }) => [adaptive, random].flatMap(Object.values)),
  );
  return svgFile({
    title: `Accuracy against length, replayed on ${counted(students, "student")}`,
    legend: ORDERS,
    plot: {
      width: 820,
      height: 380,
      marginTop: 36,
      marginBottom: 44,
      fx: { domain: panels.map(({ panel }) => panel), label: null, padding: 0.08 },
      x: {
        label: `Items asked. The dot is the test that stops by itself, after ${stopping.meanItems.toFixed(1)} on average.`,
        labelAnchor: "center",
        labelArrow: "none",
        domain: [0, longest],
        ticks: Math.min(6, longest),
      },
      y: { label: null, domain: [Math.min(0.8, Math.floor(10 * lowest) / 10), 1], grid: true },
      marks: [...lines, Plot.dot(stops, { fx: "panel", x: "x", y: "y", r: 5, fill: BLUE, stroke: "white" })],
    },
  });
}
