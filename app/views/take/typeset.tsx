import type { VNode } from "preact";
import temml from "temml";

/** TeX between `$$`, `\[`, `\(` or `$`. A lone `$` must hug its formula, so that "$5 and $6" stays money. */
const FORMULA = /(\$\$.+?\$\$|\\\[.+?\\\]|\\\(.+?\\\)|(?<![\\\w])\$[^\s$](?:[^$]*[^\s$\\])?\$(?!\d))/s;

/** A teacher's text with its mathematics as MathML. All else, and a formula with a mistake, shows as typed. */
export function Typeset({ text }: { text: string }): VNode {
  const parts = text.split(FORMULA);
  return (
    <>{parts.map((part, at) => (at % 2 === 0 ? part.replaceAll("\\$", "$") : <Formula written={part} />))}</>
  );
}

function Formula({ written }: { written: string }): VNode {
  const fence = /^\$[^$]/.test(written) ? 1 : 2;
  function fill(element: HTMLElement | null): void {
    if (!element) return;
    try {
      const displayMode = /^(\$\$|\\\[)/.test(written);
      temml.render(written.slice(fence, -fence), element, { displayMode, throwOnError: true });
    } catch {
      element.textContent = written;
    }
  }
  return <span class="formula" ref={fill} />;
}
