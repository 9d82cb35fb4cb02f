import type { Sheet, SheetColumn } from "../../contracts/files.ts";
import type { OpenModel } from "../../contracts/model.ts";
import {
  detailColumns,
  type Responses,
  SKIPPED,
  type Students,
  studentRecord,
} from "../../contracts/responses.ts";
import { range, round } from "../../numerics/statistics.ts";
import type { MasteryCard } from "./card.ts";
import { callOf, type Diagnoses, runDiagnoses, type StudentDiagnosis } from "./model/diagnosis.ts";

/** A class's diagnoses, in the order of the model's skills. */
export interface ClassDiagnosis extends Diagnoses, Students {
  /** Students × skills: items answered. */
  readonly evidence: Uint16Array;
  readonly card: MasteryCard;
  /** For each skill of the Q-matrix, its column here, or −1 when no item measures it. */
  readonly columns: readonly number[];
}

/** What a reply holds for a skill that nothing measures: even odds, which is to claim nothing. */
const UNKNOWN_MASTERY = 0.5;

const JSON_DECIMALS = 6;
const SHEET_DECIMALS = 4;

/** The responses are to `card.items`. */
export async function diagnoseClass(
  { sessions, card }: OpenModel<MasteryCard>,
  students: Students,
  responses: Responses,
): Promise<ClassDiagnosis> {
  const diagnoses = await runDiagnoses(sessions.model, responses, card.skills.length);
  const columns = card.allSkills.map((skill) => card.skills.indexOf(skill));
  return { ...diagnoses, ...students, card, columns, evidence: countEvidence(card, responses) };
}

function countEvidence({ responseModel }: MasteryCard, responses: Responses): Uint16Array {
  const { itemSkills, skillCount } = responseModel;
  const { studentCount, starts, codes, itemStarts, items } = responses;
  const isSkip = responses.distinct.map(({ credit }) => credit === SKIPPED);
  const hasSkips = isSkip.some((skip, code) => skip && codes.includes(code));
  const evidence = new Uint16Array(studentCount * skillCount);
  // Counted once for all who had the same items, which is most of a large cohort.
  const given = new Uint16Array(skillCount);
  for (let student = 0, list = -1, length = -1; student < studentCount; student++) {
    if (itemStarts[student] !== list || starts[student + 1] - starts[student] !== length) {
      [list, length] = [itemStarts[student], starts[student + 1] - starts[student]];
      given.fill(0);
      for (let at = list; at < list + length; at++) for (const skill of itemSkills[items[at]]) given[skill]++;
    }
    const first = student * skillCount;
    for (let skill = 0; skill < skillCount; skill++) evidence[first + skill] = given[skill];
    for (let at = 0, own = starts[student]; hasSkips && at < length; at++) {
      if (isSkip[codes[own + at]])
        for (const skill of itemSkills[items[list + at]]) evidence[first + skill]--;
    }
  }
  return evidence;
}

export function studentAt(diagnosis: ClassDiagnosis, row: number): StudentDiagnosis {
  const { card, columns, mastery, profile, confidence, evidence } = diagnosis;
  const first = row * card.skills.length;
  return {
    ...studentRecord(diagnosis, row),
    mastery: columns.map((column) =>
      column < 0 ? UNKNOWN_MASTERY : round(mastery[first + column], JSON_DECIMALS),
    ),
    profile: columns.map((column) => (column < 0 ? 0 : profile[first + column])),
    confidence: round(confidence[row], JSON_DECIMALS),
    evidence: columns.map((column) => (column < 0 ? 0 : evidence[first + column])),
  };
}

/** A probability is left empty where there is no evidence, so that nobody takes it for a finding. */
export function diagnosisSheet(diagnosis: ClassDiagnosis): Sheet {
  const { ids, card, columns, mastery, evidence } = diagnosis;
  const width = card.skills.length;
  const probabilities = columns.map(
    (column, skill): SheetColumn => ({
      name: card.allSkills[skill],
      decimals: SHEET_DECIMALS,
      cell: (row) =>
        column < 0 || evidence[row * width + column] === 0 ? null : mastery[row * width + column],
    }),
  );
  const calls = range(columns.length).map((skill): SheetColumn => {
    const column = columns[skill];
    return {
      name: `${card.allSkills[skill]} status`,
      cell: (row) =>
        column < 0 ? "no evidence" : callOf(mastery[row * width + column], evidence[row * width + column]),
    };
  });
  return {
    rowCount: ids.length,
    columns: [
      { name: "id", cell: (row) => ids[row] },
      ...probabilities,
      ...calls,
      ...detailColumns(diagnosis),
    ],
  };
}
