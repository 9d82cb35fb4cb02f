import type { Sheet, SheetColumn } from "../../contracts/files.ts";
import type { OpenModel } from "../../contracts/model.ts";
import { range, round } from "../../numerics/statistics.ts";
import type { MasteryCard } from "./card.ts";
import { callOf, type Diagnoses, runDiagnoses, type StudentDiagnosis } from "./model/diagnosis.ts";

/** A class's diagnoses, in the order of the model's skills. */
export interface ClassDiagnosis extends Diagnoses {
  readonly ids: readonly string[];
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

/** `answers` are students × `card.items`. */
export async function diagnoseClass(
  { sessions, card }: OpenModel<MasteryCard>,
  ids: readonly string[],
  answers: Int8Array,
): Promise<ClassDiagnosis> {
  const diagnoses = await runDiagnoses(sessions.model, answers, card.items.length, card.skills.length);
  const columns = card.allSkills.map((skill) => card.skills.indexOf(skill));
  return { ...diagnoses, ids, card, columns, evidence: countEvidence(card, answers) };
}

function countEvidence({ responseModel }: MasteryCard, answers: Int8Array): Uint16Array {
  const { itemSkills, skillCount } = responseModel;
  const itemCount = itemSkills.length;
  const studentCount = answers.length / itemCount;
  const whenAllAnswered = new Uint16Array(skillCount);
  for (const skills of itemSkills) for (const skill of skills) whenAllAnswered[skill]++;
  const evidence = new Uint16Array(studentCount * skillCount);
  for (let student = 0, cell = 0; student < studentCount; student++) {
    const first = student * skillCount;
    for (let skill = 0; skill < skillCount; skill++) evidence[first + skill] = whenAllAnswered[skill];
    for (let item = 0; item < itemCount; item++) {
      if (answers[cell++] === 0) for (const skill of itemSkills[item]) evidence[first + skill]--;
    }
  }
  return evidence;
}

export function studentAt(diagnosis: ClassDiagnosis, row: number): StudentDiagnosis {
  const { ids, card, columns, mastery, profile, confidence, evidence } = diagnosis;
  const first = row * card.skills.length;
  return {
    id: ids[row],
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
    columns: [{ name: "id", cell: (row) => ids[row] }, ...probabilities, ...calls],
  };
}
