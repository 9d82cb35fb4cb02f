import type { VNode } from "preact";
import { replyReport } from "../reports/reply-report.tsx";
import { PrintButton } from "../views/parts/layout.tsx";
import type { ReplyJson } from "../views/reply.ts";
import { describeReply, ReplyView } from "../views/reply-view.tsx";
import { type Call, download, fetchFile } from "./api.ts";
import { focusOnce } from "./focus.ts";
import { Problem, useAction } from "./requests.tsx";

/** A reply, and the call that gave it, which downloads repeat in another format. */
export interface Replied {
  readonly file: File;
  readonly path: string;
  readonly call: Call;
  readonly reply: ReplyJson;
}

export function Results({ replied, onClose }: { replied: Replied; onClose: () => void }): VNode {
  const { file, path, call, reply } = replied;
  const { error, run } = useAction();
  const stem = `${file.name.replace(/\.\w+$/, "")}-results`;
  // The release is named, so that a download matches the screen even after a retraining.
  const saveTable = (format: string): Promise<void> =>
    run(async () =>
      download(
        await fetchFile(`${stem}.${format}`, path, {
          ...call,
          query: { ...call.query, format, release: reply.release },
        }),
      ),
    );
  return (
    <>
      <div class="results-bar">
        <p>
          <strong tabIndex={-1} ref={focusOnce}>
            {file.name}
          </strong>{" "}
          <small class="block">{describeReply(reply, { date: "" })}</small>
        </p>
        <div class="actions">
          <button type="button" onClick={() => download(new File([replyReport(reply)], `${stem}.html`))}>
            Download the report
          </button>
          <button type="button" aria-label="Download as CSV" onClick={() => saveTable("csv")}>
            CSV
          </button>
          <button type="button" aria-label="Download for Excel" onClick={() => saveTable("xlsx")}>
            Excel
          </button>
          <PrintButton>Print</PrintButton>
          <button type="button" onClick={onClose}>
            {reply.kind === "bloom" ? "Other questions" : "Another class"}
          </button>
        </div>
      </div>
      <Problem error={error} />
      <ReplyView reply={reply} />
    </>
  );
}
