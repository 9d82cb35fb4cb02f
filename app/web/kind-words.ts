import type { Kind } from "../../shared/pipeline/kinds.ts";

interface KindWords {
  readonly name: string;
  /** It was trained on a class, whose results it opens on. */
  readonly hasOwnResults: boolean;
  /** The button that saves it. */
  readonly finish: string;
  /** The files that can be dropped in to correct it. */
  readonly takes: string;
  /** What it does with a further file. */
  readonly action: string;
  readonly invitation: string;
}

export const KIND_WORDS: Readonly<Record<Kind, KindWords>> = {
  mastery: {
    name: "Quiz",
    hasOwnResults: true,
    finish: "Save and see the class",
    takes: "Answers, a class list, skills by item, or your judgements.",
    action: "Another class",
    invitation: "Drop in another class's answers to this quiz",
  },
  grades: {
    name: "Gradebook",
    hasOwnResults: true,
    finish: "Save and see the class",
    takes: "The gradebook, or a class list.",
    action: "Predict grades",
    invitation: "Drop in a gradebook with the same categories",
  },
  bloom: {
    name: "Set of questions",
    hasOwnResults: false,
    finish: "Save",
    takes: "A table of questions with their levels.",
    action: "Tag questions",
    invitation: "Drop in a table of questions, with a column called text",
  },
  adaptive: {
    name: "Topic bank",
    hasOwnResults: false,
    finish: "Save",
    takes: "The bank, or how its topics are related.",
    action: "Place a class",
    invitation: "Drop in a class's answers to items of this bank",
  },
  course: {
    name: "Course",
    hasOwnResults: true,
    finish: "Save and see the class",
    takes: "This quiz's answers or questions, your judgements, or the class list.",
    action: "Add or edit",
    invitation: "Drop in this week's answers",
  },
};

/** What each table is, for someone who has not read the manual. */
export const TABLE_WORDS: Readonly<Record<string, { readonly name: string; readonly holds: string }>> = {
  responses: { name: "Answers", holds: "the students' answers" },
  qmatrix: { name: "Skills by item", holds: "the skills that each item needs" },
  labels: { name: "Judgements", holds: "your judgements of who has mastered what" },
  students: { name: "Class list", holds: "names and groups" },
  prerequisites: { name: "Prerequisites", holds: "which skills build on others" },
  quizzes: { name: "Order of quizzes", holds: "the order and dates of a course's quizzes" },
  gradebook: { name: "Gradebook", holds: "marks and final grades" },
  questions: { name: "Questions", holds: "questions with their Bloom's levels" },
  bank: { name: "Item bank", holds: "items by topic and difficulty" },
  topics: { name: "Topics", holds: "how related the bank's topics are" },
  trajectories: { name: "Trajectories", holds: "teachers' choices of the next difficulty" },
  decisions: { name: "Decisions", holds: "teachers' choices of when a topic is finished" },
  settings: { name: "Settings", holds: "options for training" },
};

/** A table that nobody has found words for goes by its own name. */
export function tableWords(table: string): (typeof TABLE_WORDS)[string] {
  return TABLE_WORDS[table] ?? { name: table, holds: `the ${table} table` };
}
