import type * as z from "zod";
import type { BloomReply } from "../../shared/kinds/bloom/schemas.ts";
import type { GradesReply } from "../../shared/kinds/grades/schemas.ts";
import type { CourseReply as CoursePart } from "../../shared/kinds/mastery/course/schemas.ts";
import type { MasteryReply as MasteryPart } from "../../shared/kinds/mastery/schemas.ts";
import type { AdaptiveReply } from "../../shared/kinds/topic-bank/schemas.ts";
import type { replyHeadSchema } from "../../shared/pipeline/schemas.ts";

type Head = z.infer<typeof replyHeadSchema>;

export type MasteryReply = Head & MasteryPart & { readonly kind: "mastery" };
export type CourseReply = Head & CoursePart & { readonly kind: "course" };

/** What `results`, `diagnose`, `grade` or `bloom` answers. */
export type ReplyJson =
  | MasteryReply
  | CourseReply
  | (Head & GradesReply & { readonly kind: "grades" })
  | (Head & BloomReply & { readonly kind: "bloom" })
  | (Head & AdaptiveReply & { readonly kind: "adaptive" });

/** What a report is of, beyond what the reply says. */
export interface Occasion {
  readonly date: string;
  /** The file that was answered, if it was not the dataset's own. */
  readonly file?: string;
}
