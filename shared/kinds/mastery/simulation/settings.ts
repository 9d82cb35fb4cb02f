import * as z from "zod";
import { InputError } from "../../../contracts/errors.ts";
import { MAX_ITEMS, MAX_ROWS, MAX_SKILLS } from "../../../tables/limits.ts";
import { MAX_SKILLS_PER_ITEM } from "../data/usable.ts";
import { RULES } from "../model/draw-model.ts";

const share = z.number().min(0).max(0.95);

/** The options of `simulate`. Each description is also the option's help. */
export const simulationSettings = z.object({
  students: z.int().min(1).max(MAX_ROWS).default(100).describe("students in the dataset"),
  newStudents: z.int().min(1).max(MAX_ROWS).default(100).describe("students in the batch to diagnose"),
  items: z.int().min(1).max(MAX_ITEMS).default(30).describe("items on the exam, at least one per skill"),
  skills: z.int().min(1).max(MAX_SKILLS).default(5).describe("skills that it measures"),
  skillsPerItem: z
    .int()
    .min(1)
    .max(MAX_SKILLS_PER_ITEM)
    .default(3)
    .describe("the most that one item requires"),
  rule: z.enum(RULES).default("mixed").describe("how an item's skills combine"),
  leastError: z.number().min(0).max(0.49).default(0.05).describe("the lowest slip or guess of an item"),
  mostError: z.number().min(0).max(0.49).default(0.2).describe("the highest slip or guess of an item"),
  correlation: share.default(0.5).describe("between any two skills"),
  prerequisites: z.boolean().default(false).describe("make each skill a prerequisite of the next"),
  labelled: z.int().min(0).optional().describe("students with labels (default: 30, or all if fewer)"),
  wrongLabels: z.number().min(0).max(0.5).default(0.1).describe("the chance that a label is flipped"),
  missing: share.default(0).describe("the chance that an item is left unanswered"),
  wrongEntries: z.number().min(0).max(0.5).default(0).describe("the chance that a Q-matrix entry is wrong"),
  quizzes: z
    .int()
    .min(1)
    .max(500)
    .optional()
    .describe("write a course of this many quizzes instead of one exam"),
  skillsPerQuiz: z
    .int()
    .min(1)
    .max(MAX_SKILLS)
    .default(3)
    .describe("in a course, the skills that each quiz tests"),
  itemsPerSkill: z
    .int()
    .min(1)
    .max(20)
    .default(3)
    .describe("in a course, a quiz's items on each of its skills"),
  learning: z
    .number()
    .min(0.01)
    .max(0.95)
    .default(0.2)
    .describe("in a course, the usual chance of learning a skill between quizzes"),
  forgetting: share.default(0.02).describe("in a course, the chance of losing a skill between quizzes"),
  absence: share.default(0.08).describe("in a course, the chance of missing a quiz"),
  seed: z.int().min(0).default(1).describe("the same options and seed give the same files"),
});

export type SimulationSettings = z.infer<typeof simulationSettings>;

/** The range of an item's slip and guess. */
export function errorRange({ leastError, mostError }: SimulationSettings): [number, number] {
  if (leastError <= mostError) return [leastError, mostError];
  throw new InputError("bad-option", `--least-error (${leastError}) is above --most-error (${mostError}).`);
}
