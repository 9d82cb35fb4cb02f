import type { VNode } from "preact";
import { Masthead, PrintButton } from "../views/parts/layout.tsx";
import type { Occasion, ReplyJson } from "../views/reply.ts";
import { describeReply, REPORT_TITLES, ReplyView } from "../views/reply-view.tsx";

export function ReplyPage({ reply, occasion }: { reply: ReplyJson; occasion: Occasion }): VNode {
  const title = REPORT_TITLES[reply.kind];
  return (
    <>
      <Masthead
        eyebrow={reply.dataset ? title : "Skillscope"}
        title={reply.dataset ?? title}
        note={describeReply(reply, occasion)}
      >
        <PrintButton>Print</PrintButton>
      </Masthead>
      <ReplyView reply={reply} occasion={occasion} />
      <p class="note section">
        Made by Skillscope with{" "}
        {reply.release ? `release ${reply.release}, method ${reply.method}` : "its built-in model"}.
      </p>
    </>
  );
}
