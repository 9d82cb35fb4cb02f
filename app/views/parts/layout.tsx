import { type ComponentChildren, createContext, type VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Notice } from "../../../shared/contracts/files.ts";
import { useMedium } from "./medium.tsx";

interface SectionProps {
  readonly title: string;
  readonly id?: string;
  /** A sentence or two on how to read what follows. */
  readonly lead?: ComponentChildren;
  readonly children?: ComponentChildren;
}

export function Section({ title, id, lead, children }: SectionProps): VNode {
  return (
    <section id={id} class="section">
      <h2>{title}</h2>
      {lead && <p class="lead">{lead}</p>}
      {children}
    </section>
  );
}

export interface Fact {
  readonly label: string;
  readonly value: string;
  readonly note?: string;
}

/** The few figures that a reader should take away. */
export function Facts({ facts }: { facts: readonly Fact[] }): VNode | null {
  if (facts.length === 0) return null;
  return (
    <dl class="facts">
      {facts.map(({ label, value, note }) => (
        <div>
          <dt>{label}</dt>
          <dd class="value">{value}</dd>
          {note && <dd class="note">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}

interface DisclosureProps {
  readonly summary: ComponentChildren;
  readonly class?: string;
  readonly children: ComponentChildren;
}

/** Opens on demand, and always on paper. */
export function Disclosure({ summary, class: style, children }: DisclosureProps): VNode {
  const medium = useMedium();
  const [open, setOpen] = useState(false);
  return (
    <details
      class={style}
      open={open || medium === "print"}
      onToggle={(event) => medium === "screen" && setOpen(event.currentTarget.open)}
    >
      <summary>{summary}</summary>
      <div class="disclosed">{(open || medium !== "screen") && children}</div>
    </details>
  );
}

const MAX_OPEN_NOTICES = 3;

/** Puts a message in the words of the place that shows it. */
export const Wording = createContext((message: string): string => message);

export function Notices({ notices }: { notices: readonly Pick<Notice, "message">[] }): VNode | null {
  const worded = useContext(Wording);
  if (notices.length === 0) return null;
  const messages = notices.map(({ message }) => <p>{worded(message)}</p>);
  // One more notice takes no more room than the line that would hide it.
  const hidden = messages.length > MAX_OPEN_NOTICES + 1 ? messages.splice(MAX_OPEN_NOTICES) : [];
  return (
    <div class="notices">
      {messages}
      {hidden.length > 0 && <Disclosure summary={`${hidden.length} more`}>{hidden}</Disclosure>}
    </div>
  );
}

/** Text for screen readers, where sighted readers get a symbol. */
export function Spoken({ children }: { children: ComponentChildren }): VNode {
  return <span class="spoken">{children}</span>;
}

export function Flag({ children }: { children: ComponentChildren }): VNode {
  return (
    <span class="flag">
      <span aria-hidden="true">▲ </span>
      {children}
    </span>
  );
}

export function PrintButton({ children }: { children: ComponentChildren }): VNode | null {
  if (useMedium() === "static") return null;
  return (
    <button type="button" onClick={() => print()}>
      {children}
    </button>
  );
}

interface MastheadProps {
  readonly eyebrow?: string;
  readonly title: string;
  readonly note?: string;
  readonly children?: ComponentChildren;
}

export function Masthead({ eyebrow, title, note, children }: MastheadProps): VNode {
  return (
    <header class="masthead">
      <div>
        {eyebrow && <p class="eyebrow">{eyebrow}</p>}
        <h1 tabIndex={-1}>{title}</h1>
        {note && <p class="note">{note}</p>}
      </div>
      {children}
    </header>
  );
}
