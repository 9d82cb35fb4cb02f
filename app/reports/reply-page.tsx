import type { VNode } from "preact";
import { Masthead, PrintButton } from "../views/parts/layout.tsx";
import type { ReplyJson } from "../views/reply.ts";
import { describeReply, REPORT_TITLES, ReplyView } from "../views/reply-view.tsx";

export function ReplyPage({ reply }: { reply: ReplyJson }): VNode {
  const title = REPORT_TITLES[reply.kind];
  return (
    <>
      <Masthead
        eyebrow={reply.dataset ? title : "Skillscope"}
        title={reply.dataset ?? title}
        note={describeReply(reply)}
      >
        <PrintButton>Print</PrintButton>
      </Masthead>
      <ReplyView reply={reply} />
    </>
  );
}
