import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { focusOnce } from "../focus.ts";
import { Problem } from "../requests.tsx";

interface FormProps {
  readonly label: string;
  readonly action: string;
  readonly placeholder?: string;
  /** With a name to start from, the form takes the keyboard. */
  readonly from?: string;
  /** Takes the name, or says why not. */
  readonly onName: (name: string) => string | undefined;
  readonly children?: ComponentChildren;
}

export function NameForm({ label, action, placeholder, from, onName, children }: FormProps): VNode {
  const [name, setName] = useState(from ?? "");
  const [objection, setObjection] = useState<string>();
  function submit(event: Event): void {
    event.preventDefault();
    const refusal = onName(name.trim().replace(/\s+/g, " "));
    setObjection(refusal);
    if (refusal === undefined) setName("");
  }
  return (
    <form class="fields" onSubmit={submit}>
      <label class="naming">
        {label}
        <input
          ref={from === undefined ? undefined : focusOnce}
          required
          pattern=".*\S.*"
          placeholder={placeholder}
          value={name}
          onInput={(event) => {
            setName(event.currentTarget.value);
            setObjection(undefined);
          }}
        />
      </label>
      <button type="submit">{action}</button>
      {children}
      <Problem error={objection === undefined ? undefined : { message: objection }} />
    </form>
  );
}

interface RenameProps {
  readonly name: string;
  readonly onName: FormProps["onName"];
  /** Without it, `note` says why. */
  readonly onRemove?: () => void;
  readonly note?: string;
  readonly onClose: () => void;
}

export function RenameForm({ name, onName, onRemove, note, onClose }: RenameProps): VNode {
  function rename(to: string): string | undefined {
    const objection = to === name ? undefined : onName(to);
    if (objection === undefined) onClose();
    return objection;
  }
  function remove(): void {
    onRemove?.();
    onClose();
  }
  return (
    <div class="card renaming">
      <NameForm key={name} label={`New name for ${name}`} action="Rename" from={name} onName={rename}>
        {onRemove && (
          <button type="button" class="danger" onClick={remove}>
            Remove
          </button>
        )}
        <button type="button" class="quiet" onClick={onClose}>
          Cancel
        </button>
        {note && <p class="note whole">{note}</p>}
      </NameForm>
    </div>
  );
}
