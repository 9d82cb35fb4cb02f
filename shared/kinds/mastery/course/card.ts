import type * as z from "zod";
import type { Reading } from "../../../tables/reading.ts";
import type { CardItem } from "../card.ts";
import type { Weighting } from "../methods/bayes/evidence.ts";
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

/** A course has no graph, since its quizzes have no fixed inputs. The card holds the whole model. */
export interface CourseCard extends CourseOutline {
  /** Per skill, the expected share of its points that counts as mastered. */
  readonly masteryLevels: readonly number[];
  readonly ladders: readonly Ladder[];
}
