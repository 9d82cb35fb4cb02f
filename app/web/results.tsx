import type { ComponentChildren, VNode } from "preact";
import { studentFile } from "../reports/student-files.tsx";
import { StudentActions } from "../views/mastery/class-pages.tsx";
import { EVERY_STUDENT, positionOf, useAnchor } from "../views/mastery/student-links.tsx";
import { PrintButton } from "../views/parts/layout.tsx";
import type { Occasion, ReplyJson } from "../views/reply.ts";
import { describeReply, ReplyView } from "../views/reply-view.tsx";
import { type Call, download, fetchJson } from "./api.ts";
import { downloadsOf, type Replied } from "./downloads.ts";
import { Problem, useAction } from "./requests.tsx";

export async function ask(path: string, call: Call, occasion: Occasion): Promise<Replied> {
  return { path, call, occasion, reply: await fetchJson<ReplyJson>(path, call) };
}

/** A reply, under a bar of what can be done with it. `children` are further buttons for the whole class. */
export function Results({ replied, children }: { replied: Replied; children?: ComponentChildren }): VNode {
  const { reply, occasion } = replied;
  const anchor = useAnchor();
  const position = positionOf(anchor);
  const { error, run } = useAction();
  function savePage(): void {
    if (reply.kind === "bloom" || position === undefined) return;
    const { name, html } = studentFile(reply, position, occasion);
    download(new File([html], name));
  }
  const showsOne =
    (reply.kind === "mastery" || reply.kind === "course") &&
    position !== undefined &&
    position < reply.students.length;
  return (
    <>
      {!showsOne && (
        <div class="results-bar">
          <p class="note">{describeReply(reply, occasion)}</p>
          <div class="actions">
            {children}
            {anchor !== EVERY_STUDENT && <PrintButton>Print</PrintButton>}
            <Menu label="Download">
              {downloadsOf(replied).map(({ label, make }) => (
                <button type="button" onClick={() => run(async () => download(await make()))}>
                  {label}
                </button>
              ))}
            </Menu>
          </div>
        </div>
      )}
      <Problem error={error} />
      <StudentActions.Provider
        value={
          showsOne && (
            <button type="button" onClick={savePage}>
              Download this page
            </button>
          )
        }
      >
        <ReplyView reply={reply} occasion={occasion} />
      </StudentActions.Provider>
    </>
  );
}

function Menu({ label, children }: { label: string; children: ComponentChildren }): VNode {
  const close = (event: Event): void =>
    (event.currentTarget as HTMLElement).closest("details")?.removeAttribute("open");
  return (
    <details class="menu" onKeyDown={(event) => event.key === "Escape" && close(event)}>
      <summary class="button">{label}</summary>
      {/* biome-ignore lint/a11y: it only hears its buttons, and clicks on the backdrop around them */}
      <div onClick={close}>{children}</div>
    </details>
  );
}
