import type { VNode } from "preact";
import { Section } from "../../views/parts/layout.tsx";
import type { OpenDraft } from "../drafts/use-draft.ts";
import { editRoute, Link } from "../route.tsx";

/** In place of a grid whose stored file does not read, since saving an empty grid would wipe what the file holds. */
export function Unreadable({ open, table }: { open: OpenDraft; table: string }): VNode {
  const { name } = open.draft.files[table];
  return (
    <Section title={`${name} cannot be read`}>
      <p>
        Under <Link to={editRoute(open, "answers")}>the files</Link>, download it, correct it and drop it in
        again, or remove it.
      </p>
    </Section>
  );
}
