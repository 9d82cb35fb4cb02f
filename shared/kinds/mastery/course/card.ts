import type * as z from "zod";
import type { Reading } from "../../../tables/reading.ts";
import type { CardItem } from "../card.ts";
import type { Weighting } from "../model/evidence.ts";
import type { ResponseModel } from "../model/response-model.ts";
import type { Syllabus } from "./course.ts";
import type { Ladder } from "./model/fit.ts";
import type { courseSettings } from "./settings.ts";

export type CourseSettings = z.infer<typeof courseSettings>;

/** How one quiz's files are read. */
export interface QuizCard extends Weighting {
  readonly name: string;
  readonly date?: string;
  /** All that its file holds. */
  readonly items: readonly CardItem[];
  /** The positions of those that need a skill and were answered, which are the quiz's columns. */
  readonly columns: readonly number[];
  readonly reading: Reading;
}

export interface CourseOutline {
  readonly skills: readonly string[];
  readonly quizzes: readonly QuizCard[];
  readonly syllabus: Syllabus;
  readonly settings: CourseSettings;
}

/** The default has no graph, since a course has no fixed inputs. The card holds the whole model. */
export interface Ladders {
  /** Per skill, the expected share of its points that counts as mastered. */
  readonly masteryLevels: readonly number[];
  readonly ladders: readonly Ladder[];
}

/** A classical fit. Its graph takes both quizzes' columns, and gives the skills that each quiz tests. */
export interface TwoTimes {
  readonly responseModel: ResponseModel;
  readonly readsCredit?: boolean;
}

export type CourseCard = CourseOutline & (Ladders | TwoTimes);
