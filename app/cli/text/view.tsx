import { parseHTML } from "linkedom";
import type { VNode } from "preact";
import { render } from "preact-render-to-string";
import { type Medium, MediumContext } from "../../views/parts/medium.tsx";
import { paragraphs, textTable } from "./table.ts";

/** A report's own view, read out for a terminal without its pictures. Long lists are whole only in print. */
export function viewText(view: VNode, medium: Medium = "static"): string {
  const html = render(<MediumContext.Provider value={medium}>{view}</MediumContext.Provider>);
  const root = parseHTML(`<main>${html}</main>`).document.documentElement;
  for (const picture of root.querySelectorAll("nav, figure, svg, summary, .picture, .picture-note"))
    picture.remove();
  return blockText(root);
}

const lineOf = (node: Element): string => (node.textContent ?? "").replace(/\s+/g, " ").trim();

function blockText(node: Element): string {
  const children = [...node.children];
  switch (node.localName) {
    case "table":
      return tableText(node);
    case "h2":
      return `== ${lineOf(node)} ==`;
    case "dl":
      return children
        .map(
          ({ children: [label, value, note] }) =>
            `${lineOf(label)}: ${lineOf(value)}${note ? ` (${lineOf(note)})` : ""}`,
        )
        .join("\n");
    case "ul":
      return children.map(lineOf).join("\n");
    default:
      return /^(?:p|h\d|label)$/.test(node.localName) ? lineOf(node) : paragraphs(...children.map(blockText));
  }
}

/** A cell that holds a list or a second line makes its row that many lines high. */
function tableText(table: Element): string {
  const [header, ...rows] = [...table.querySelectorAll("tr")].flatMap((row) => {
    const cells = [...row.children].map((cell) => {
      const lines = [...cell.querySelectorAll("li, .block")];
      for (const line of lines) line.remove();
      return [cell, ...lines].map(lineOf).filter(Boolean);
    });
    const height = Math.max(...cells.map(({ length }) => length));
    return Array.from({ length: height }, (_, line) => cells.map((lines) => lines[line] ?? ""));
  });
  return textTable(header, rows);
}
