import type { BloomReply } from "../../shared/kinds/bloom/schemas.ts";
import type { GradesReply } from "../../shared/kinds/grades/schemas.ts";
import type { AdaptiveReply } from "../../shared/kinds/topic-bank/schemas.ts";
import type { ReplyHead } from "../../shared/pipeline/replies.ts";
import type { AnsweringStudent, ReportItem } from "./mastery/class-summary.ts";

/** Bloom's levels can be tagged without a dataset, and so without a release. */
interface Head extends Pick<ReplyHead, "method" | "notices"> {
  readonly dataset?: string | null;
  readonly release?: number | null;
}

export interface MasteryReply extends Head {
  readonly kind: "mastery";
  readonly skills: readonly string[];
  readonly items?: readonly ReportItem[];
  readonly students: readonly AnsweringStudent[];
}

/** What `diagnose`, `grade` or `bloom` answers. */
export type ReplyJson =
  | MasteryReply
  | (Head & GradesReply & { readonly kind: "grades" })
  | (Head & BloomReply & { readonly kind: "bloom" })
  | (Head & AdaptiveReply & { readonly kind: "adaptive" });
