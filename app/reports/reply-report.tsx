import type { ReplyJson } from "../views/reply.ts";
import { REPORT_TITLES } from "../views/reply-view.tsx";
import { ReplyPage } from "./reply-page.tsx";
import { reportFile } from "./report-file.tsx";

/** The teacher's report on a reply of any kind. A mastery reply should come with its detail. */
export function replyReport(reply: ReplyJson): string {
  const title = [REPORT_TITLES[reply.kind], reply.dataset].filter(Boolean).join(": ");
  return reportFile({ title, content: <ReplyPage reply={reply} />, data: reply });
}
