import type { VNode } from "preact";

// Bars are SVG, because a Content-Security-Policy refuses widths in style attributes. The figures that
// they picture always stand beside them as text.

function asPercentage(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}

export interface BarPart {
  readonly share: number;
  readonly class: string;
}

/** Shares of a whole, end to end, with a tick at the target if there is one. */
export function Bar({ parts, target }: { parts: readonly BarPart[]; target?: number }): VNode {
  let end = 0;
  return (
    <svg class="bar" aria-hidden="true">
      <rect class="track" width="100%" height="100%" />
      {parts.map(({ share, class: style }) => {
        end += share;
        return <rect class={style} x={asPercentage(end - share)} width={asPercentage(share)} height="100%" />;
      })}
      {target !== undefined && (
        <line class="target" x1={asPercentage(target)} x2={asPercentage(target)} y1="-25%" y2="125%" />
      )}
    </svg>
  );
}

export function ShareBar({ share, target }: { share: number; target?: number }): VNode {
  return <Bar parts={[{ share, class: "share" }]} target={target} />;
}

interface IntervalProps {
  readonly low: number;
  readonly high: number;
  readonly point: number;
  /** A second value, drawn as a ring. */
  readonly other?: number;
}

/** A point within its interval, on a line from 0 to 1. */
export function Interval({ low, high, point, other }: IntervalProps): VNode {
  return (
    <svg class="interval" aria-hidden="true">
      <line class="axis" x2="100%" y1="50%" y2="50%" />
      <line class="span" x1={asPercentage(low)} x2={asPercentage(high)} y1="50%" y2="50%" />
      <circle class="point" cx={asPercentage(point)} cy="50%" r="3.5" />
      {other !== undefined && <circle class="other" cx={asPercentage(other)} cy="50%" r="6" />}
    </svg>
  );
}

/** Words on how to read the bars in a table. A phone has no room for those bars, and drops these with them. */
export function PictureNote({ children }: { children: string }): VNode {
  return <span class="picture-note">{children}</span>;
}
