import type { PlotOptions } from "@observablehq/plot";
import { createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import { plotTree } from "../plot-tree.ts";
import { shortened } from "../words.ts";
import { Scroller } from "./data-table.tsx";

/** Where Plot draws: the page's own document, a stand-in when a report is written, or nowhere on a terminal. */
export const PlotDocument = createContext<Document | undefined>(globalThis.document);

export function Chart({ label, plot }: { label: string; plot: PlotOptions }): VNode | undefined {
  const document = useContext(PlotDocument);
  const attributes = { class: "chart", role: "img", "aria-label": label };
  return document && <Scroller label={label}>{plotTree(plot, document, attributes)}</Scroller>;
}

/** The margin, in pixels, that these names need once shortened. */
export function labelRoom(names: readonly string[]): number {
  return 12 + 7 * Math.max(...names.map((name) => shortened(name).length));
}
