import type { VNode } from "preact";
import type { OpenDraft } from "../drafts/use-draft.ts";
import { Link } from "../route.tsx";
import { labelOf } from "./settings-fields.tsx";

/** A message may speak of `--credit-threshold`, of `creditThreshold`, or of "the scale setting". */
export function namesSetting(message: string, name: string): boolean {
  const option = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const bare = option === name ? `\\b${name}(?:"? setting|:)|setting "?${name}\\b` : `\\b${name}\\b`;
  return new RegExp(`--${option.replace(/s$/, "s?")}\\b|${bare}`).test(message);
}

/** A link to the control for each setting, key or points that a message speaks of. */
export function Remedies({
  open: { dataset, draft, review },
  message,
}: {
  open: OpenDraft;
  message: string;
}): VNode {
  const names = Object.keys({ ...review?.settings, ...draft.settings }).filter(
    (name) =>
      namesSetting(message, name) || (Object.hasOwn(draft.settings, name) && message.includes(`"${name}"`)),
  );
  return (
    <p class="remedies">
      {review?.outline && /\b(keys?|points|full marks)\b/.test(message) && (
        <Link to={{ dataset, view: "setup", step: "skills" }}>Right answers and points</Link>
      )}
      {names.map((setting) => (
        <Link to={{ dataset, view: "setup", step: "answers", setting }}>{labelOf(setting)}</Link>
      ))}
    </p>
  );
}
