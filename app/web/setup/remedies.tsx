import type { VNode } from "preact";
import type { OpenDraft } from "../drafts/use-draft.ts";
import { editRoute, Link } from "../route.tsx";
import { asksForKeys, inPageWords, labelOf, namesSetting } from "../setting-words.ts";

/** A link to the control for each setting, key or points that a message speaks of. */
function Remedies({ open, message }: { open: OpenDraft; message: string }): VNode {
  const { draft, review } = open;
  const names = Object.keys({ ...review?.settings, ...draft.settings }).filter(
    (name) =>
      namesSetting(message, name) || (Object.hasOwn(draft.settings, name) && message.includes(`"${name}"`)),
  );
  return (
    <p class="remedies">
      {review?.outline && /\b(keys?|points|full marks)\b/.test(message) && (
        <Link to={editRoute(open, "skills")}>Right answers and points</Link>
      )}
      {names.map((setting) => (
        <Link to={{ ...editRoute(open, "answers"), setting }}>{labelOf(setting)}</Link>
      ))}
    </p>
  );
}

export function FaultBox({ open, message }: { open: OpenDraft; message: string }): VNode {
  return (
    <div class={asksForKeys(message) ? "error mild" : "error"}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long message scrolls, by keyboard too */}
      <p role="alert" tabIndex={0}>
        {inPageWords(message)}
      </p>
      <Remedies open={open} message={message} />
    </div>
  );
}
