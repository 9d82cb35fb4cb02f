import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface Props {
  readonly summary: string;
  /** Opens it and brings it into view. */
  readonly when?: boolean;
  readonly children: ComponentChildren;
}

/** Controls that few need, folded away until the teacher or a link from an error asks for them. */
export function Reveal({ summary, when, children }: Props): VNode {
  const details = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    if (!when || !details.current) return;
    details.current.open = true;
    details.current.scrollIntoView();
  }, [when]);
  return (
    <details ref={details} class="reveal">
      <summary>{summary}</summary>
      {children}
    </details>
  );
}
