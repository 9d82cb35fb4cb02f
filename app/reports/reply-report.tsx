import type { Occasion, ReplyJson } from "../views/reply.ts";
import { REPORT_TITLES } from "../views/reply-view.tsx";
import { dayOf } from "../views/words.ts";
import { ReplyPage } from "./reply-page.tsx";
import { reportFile } from "./report-file.tsx";

/** The teacher's report on a reply of any kind. A mastery reply should come with its detail. */
export function replyReport(reply: ReplyJson, occasion: Occasion = { date: dayOf(new Date()) }): string {
  const title = [REPORT_TITLES[reply.kind], reply.dataset].filter(Boolean).join(": ");
  return reportFile({
    title,
    content: <ReplyPage reply={reply} occasion={occasion} />,
    data: { reply, occasion },
  });
}
