import type { PlotOptions } from "@observablehq/plot";
import { h, type VNode } from "preact";
import { renderToString } from "preact-render-to-string";
import { plotDocument } from "../reports/plot-document.ts";
import { INK } from "./palette.ts";
import { plotTree } from "./plot-tree.ts";

export interface LegendEntry {
  readonly label: string;
  readonly colour: string;
  /** The line's `strokeDasharray`, so that series differ without colour too. */
  readonly dash?: string;
}

export interface Figure {
  readonly title: string;
  /** Plot's own legends and titles are HTML, which an SVG file cannot hold, so leave them off. */
  readonly plot: PlotOptions;
  readonly legend?: readonly LegendEntry[];
}

const PADDING = 16;
const LINE_HEIGHT = 22;
const SAMPLE_WIDTH = 22;
/** Generous for 12-pixel text, which cannot be measured outside a browser. */
const LETTER_WIDTH = 7;
const TEXT = { "font-family": "system-ui, Helvetica, Arial, sans-serif", "font-size": 12 };

/** A figure as a standalone SVG file: the title, the legend and the plot, on white. */
export function svgFile({ title, plot, legend = [] }: Figure): string {
  const width = plot.width ?? 640;
  const { samples, lines } = layOutLegend(legend, width);
  const top = PADDING + LINE_HEIGHT * (1 + lines);
  const chart = plotTree({ ...plot, width }, plotDocument(), {
    ...TEXT,
    x: PADDING,
    y: top,
    overflow: "visible",
  });
  const { height } = chart.props as { height?: string };
  const size = { width: width + 2 * PADDING, height: top + Number(height) + PADDING };
  const root = { xmlns: "http://www.w3.org/2000/svg", role: "img", color: INK, fill: INK, ...TEXT, ...size };
  const file = h("svg", { ...root, viewBox: `0 0 ${size.width} ${size.height}` }, [
    h("title", null, title),
    h("rect", { ...size, fill: "white" }),
    h("text", { x: PADDING, y: PADDING + 12, "font-size": 15, "font-weight": 600 }, title),
    samples,
    chart,
  ]);
  // XML forbids this one sequence in text, which HTML allows.
  return `${renderToString(file).replaceAll("]]>", "]]&gt;")}\n`;
}

function layOutLegend(legend: readonly LegendEntry[], width: number): { samples: VNode[]; lines: number } {
  let [left, lines] = [0, Math.min(1, legend.length)];
  const samples = legend.map(({ label, colour, dash }) => {
    const needed = SAMPLE_WIDTH + 20 + LETTER_WIDTH * label.length;
    if (left > 0 && left + needed > width) [left, lines] = [0, lines + 1];
    const transform = `translate(${PADDING + left},${PADDING + LINE_HEIGHT * lines + 8})`;
    left += needed;
    return h("g", { transform }, [
      h("line", { x2: SAMPLE_WIDTH, stroke: colour, "stroke-width": 2.5, "stroke-dasharray": dash }),
      h("text", { x: SAMPLE_WIDTH + 6, y: 4 }, label),
    ]) as VNode;
  });
  return { samples, lines };
}
