import { clamp, sum } from "../../../../../numerics/statistics.ts";
import type { QMatrix } from "../../../data/qmatrix.ts";
import type { WeightedExam } from "../../../model/evidence.ts";
import { MAX_LISTED_SKILLS } from "../../../model/profiles.ts";
import { answersPerItem } from "../evidence.ts";
import { cellsOf } from "./item.ts";

/** A run of the sampler over some of the students. */
export interface Stage {
  readonly studentCount: number;
  /** Whether a student's whole profile is drawn at once, or one skill at a time. */
  readonly wholeProfiles: boolean;
  readonly sweeps: number;
  /** The first sweeps, which are discarded. */
  readonly burnIn: number;
  /** Metropolis rounds on each item in a sweep: more where the students cost more anyway. */
  readonly rounds: number;
}

/**
 * The pilot explores the posterior. If it could not afford every student, the later stages take in more and
 * more of them for a few sweeps each, which is enough because by then the posterior is narrow.
 */
export interface Schedule {
  readonly chains: number;
  readonly pilot: Stage;
  readonly later: readonly Stage[];
}

// Work is counted in rough nanoseconds from the exam's size alone, so that a fit never depends on the clock.
const CLASSROOM_WORK = 0.4e9;
const PILOT_SWEEP_WORK = 2e6;
const MAX_PILOT_SWEEP_WORK = 100e6;
const LATER_STAGE_WORK = 0.6e9;
const MAX_LATER_STAGE_WORK = 60e9;
const MIN_PILOT_SWEEPS = 400;
const PILOT_ANSWERS_PER_ITEM = 700;
const MAX_PILOT_SWEEPS = 1800;
/** A small class can have several explanations, and a second chain may find another. */
const MAX_FOR_TWO_CHAINS = 300;
const GROWTH = 8;

function wholeProfileWork({ skillCount, itemSkills }: QMatrix): number {
  return 2 ** skillCount * (8 + skillCount / 2) + sum(itemSkills.map(({ length }) => 3 + 1.5 * 2 ** length));
}

function singleSkillWork({ skillCount, itemSkills }: QMatrix): number {
  return 45 * skillCount + sum(itemSkills.map(({ length }) => 5 + 5 * length));
}

function itemWork({ itemSkills }: QMatrix): number {
  return sum(itemSkills.map((skills) => 1500 + 400 * cellsOf(skills).progress.length));
}

/** Whole profiles mix better, so they are worth a few times the work, or as much as the items take. */
function affordsWholeProfiles(qMatrix: QMatrix, studentCount: number): boolean {
  const affordable = Math.max(3 * singleSkillWork(qMatrix), (2 * itemWork(qMatrix)) / studentCount);
  const setUp = 40 * sum(qMatrix.itemSkills.map(({ length }) => 2 ** length));
  return (
    qMatrix.skillCount <= MAX_LISTED_SKILLS && wholeProfileWork(qMatrix) + setUp / studentCount <= affordable
  );
}

function studentWork(qMatrix: QMatrix, studentCount: number): number {
  return affordsWholeProfiles(qMatrix, studentCount) ? wholeProfileWork(qMatrix) : singleSkillWork(qMatrix);
}

function stageOf(
  qMatrix: QMatrix,
  studentCount: number,
  sweepsFor: (work: number) => number,
  discarded: number,
): Stage {
  const students = studentCount * studentWork(qMatrix, studentCount);
  const sweeps = Math.round(sweepsFor(students + itemWork(qMatrix)));
  return {
    studentCount,
    wholeProfiles: affordsWholeProfiles(qMatrix, studentCount),
    sweeps,
    burnIn: Math.floor(sweeps * discarded),
    rounds: clamp(Math.round((2 * students) / itemWork(qMatrix)), 1, 30),
  };
}

function pilotSize(exam: WeightedExam): number {
  const work = studentWork(exam, exam.studentCount);
  const informative = (PILOT_ANSWERS_PER_ITEM * exam.studentCount) / answersPerItem(exam);
  const size = Math.ceil(clamp(informative, PILOT_SWEEP_WORK / work, MAX_PILOT_SWEEP_WORK / work));
  return 2 * size >= exam.studentCount ? exam.studentCount : size;
}

export function scheduleFor(exam: WeightedExam, isWhole = false): Schedule {
  const size = isWhole ? exam.studentCount : pilotSize(exam);
  const chains = size <= MAX_FOR_TWO_CHAINS ? 2 : 1;
  const pilotSweeps = (work: number): number =>
    clamp(CLASSROOM_WORK / work, MIN_PILOT_SWEEPS, MAX_PILOT_SWEEPS) / chains;
  const laterSweeps = (work: number): number =>
    clamp(LATER_STAGE_WORK / work, clamp(MAX_LATER_STAGE_WORK / work, 3, 10), 100);
  const growth = exam.studentCount / size;
  const count = Math.ceil(Math.log(growth) / Math.log(GROWTH));
  const later = Array.from({ length: count }, (_, index) =>
    stageOf(exam, Math.round(size * growth ** ((index + 1) / count)), laterSweeps, 0.5),
  );
  return { chains, pilot: stageOf(exam, size, pilotSweeps, 0.2), later };
}
