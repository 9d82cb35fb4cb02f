import type { VNode } from "preact";

interface Props {
  readonly label: string;
  readonly value: string;
  readonly onValue: (value: string) => void;
  readonly placeholder?: string;
  /** What the value must match. Without it the field is optional. */
  readonly pattern?: string;
  /** The id of a list of suggestions. */
  readonly list?: string;
  readonly class?: string;
}

export function TextField({ label, onValue, class: style, ...input }: Props): VNode {
  return (
    <label class={style}>
      {label}
      <input
        type="text"
        {...input}
        required={input.pattern !== undefined}
        onInput={(event) => onValue(event.currentTarget.value)}
      />
    </label>
  );
}
