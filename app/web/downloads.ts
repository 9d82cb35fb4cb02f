import { strToU8, zipSync } from "fflate";
import { replyReport } from "../reports/reply-report.tsx";
import { SCORE_EXPORTS } from "../reports/score-exports.ts";
import { studentFiles } from "../reports/student-files.tsx";
import type { Occasion, ReplyJson } from "../views/reply.ts";
import { type Call, fetchFile } from "./api.ts";
import { csvFile, withByteOrderMark } from "./csv-file.ts";

/** A reply, and the call that gave it, which downloads repeat in another format. */
export interface Replied {
  readonly path: string;
  readonly call: Call;
  readonly occasion: Occasion;
  readonly reply: ReplyJson;
}

export interface Download {
  readonly label: string;
  make(): File | Promise<File>;
}

/** Info-ZIP garbles accents in the names of an archive that claims to come from DOS. */
const UNIX_FILES = { os: 3, attrs: 0o644 << 16 };

export function downloadsOf({ path, call, occasion, reply }: Replied): Download[] {
  const stem = occasion.file?.replace(/\.\w+$/, "") ?? reply.dataset;
  // The release is named, so that a download matches the screen even after a retraining.
  const table = (format: string): Promise<File> =>
    fetchFile(`${stem}-results.${format}`, path, {
      ...call,
      query: { ...call.query, format, release: reply.release },
    });
  const downloads: Download[] = [
    {
      label: "The whole report",
      make: () => new File([replyReport(reply, occasion)], `${stem}-report.html`),
    },
    { label: "Table for Excel", make: () => table("xlsx") },
    { label: "Table as CSV", make: async () => withByteOrderMark(await table("csv")) },
  ];
  if (reply.kind === "bloom") return downloads;
  const pages = (): File => {
    const entries = Array.from(studentFiles(reply, occasion), ({ name, html }) => [name, strToU8(html)]);
    return new File([zipSync(Object.fromEntries(entries), UNIX_FILES)], `${stem}-students.zip`);
  };
  downloads.splice(1, 0, { label: "A file for each student", make: pages });
  if (reply.kind !== "mastery") return downloads;
  return [
    ...downloads,
    {
      label: "Scores for Canvas",
      make: () => csvFile(`${stem}-canvas.csv`, SCORE_EXPORTS.canvas(reply)),
    },
    {
      label: "Scores for Moodle",
      make: () => csvFile(`${stem}-moodle.csv`, SCORE_EXPORTS.moodle(reply)),
    },
  ];
}
