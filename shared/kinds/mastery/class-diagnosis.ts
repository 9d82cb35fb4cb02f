import type { OpenModel } from "../../contracts/model.ts";
import { remembered } from "../../contracts/remembered.ts";
import { type Responses, SKIPPED, type Students, studentRecord } from "../../contracts/responses.ts";
import type { StepDetail } from "../../contracts/steps.ts";
import { dot, range, round } from "../../numerics/statistics.ts";
import { independentBelief } from "./adaptive/propagation.ts";
import type { MasteryCard } from "./card.ts";
import {
  callOf,
  type Diagnoses,
  type GraphUse,
  runDiagnoses,
  runGraph,
  type StudentDiagnosis,
} from "./model/diagnosis.ts";
import { type ResponseModel, scoreEnds } from "./model/response-model.ts";
import { withLabels } from "./model/with-labels.ts";

/** What a class's sheet shows, in the order of the model's skills. */
export interface ClassMastery extends Pick<Diagnoses, "mastery">, Students {
  /** How many of a student's responses count towards a skill. */
  readonly evidence: (student: number, skill: number) => number;
  readonly card: MasteryCard;
  /** For each skill of the Q-matrix, its column here, or −1 when no item measures it. */
  readonly columns: readonly number[];
}

export type ClassDiagnosis = ClassMastery & Diagnoses;

/** What a reply holds for a skill that nothing measures: even odds, which is to claim nothing. */
const UNKNOWN_MASTERY = 0.5;

const JSON_DECIMALS = 6;
const SHARE_DECIMALS = 4;

/** The responses are to `card.items`, and any labels on `card.skills`. */
export async function diagnoseClass(
  { sessions, card }: OpenModel<MasteryCard>,
  students: Students,
  responses: Responses,
  { keep, labels }: { readonly keep?: GraphUse["keep"]; readonly labels?: Int8Array } = {},
): Promise<ClassDiagnosis> {
  const { readsCredit } = card;
  const answered = await runDiagnoses(sessions.model, responses, card.skills.length, {
    readsCredit,
    keep,
    skipsLikelihood: true,
  });
  const diagnoses = labels ? withLabels(answered, labels, card.responseModel.prerequisites) : answered;
  return Object.assign(describeClass(card, students, responses), diagnoses);
}

/** For a sheet alone, which takes under half the memory. */
export async function classMastery(
  { sessions, card }: OpenModel<MasteryCard>,
  students: Students,
  responses: Responses,
): Promise<ClassMastery> {
  const mastery = new Float32Array(responses.studentCount * card.skills.length);
  await runGraph(sessions.model, responses, card.readsCredit, { mastery });
  return { mastery, ...describeClass(card, students, responses) };
}

function describeClass(
  card: MasteryCard,
  { ids, names, groups, batches }: Students,
  responses: Responses,
): Omit<ClassMastery, "mastery"> {
  const columns = card.allSkills.map((skill) => card.skills.indexOf(skill));
  return { ids, names, groups, batches, card, columns, evidence: countEvidence(card, responses) };
}

function countEvidence(
  { responseModel, skipWeight = 0 }: MasteryCard,
  { studentCount, starts, codes, itemStarts, items, distinct }: Responses,
): ClassMastery["evidence"] {
  const { itemSkills, skillCount } = responseModel;
  const isSkip = distinct.map(({ credit }) => credit === SKIPPED && skipWeight < 0.5);
  const hasSkips = isSkip.some((skip, code) => skip && codes.includes(code));
  // Neighbours who answered the same items share a row of counts, and in a large cohort that is most of them.
  const [counts, rows] = [new Uint16Array(studentCount * skillCount), new Int32Array(studentCount)];
  for (let student = 0, end = 0, hadSkip = false; student < studentCount; student++) {
    const first = starts[student];
    const length = starts[student + 1] - first;
    const list = itemStarts[student];
    let skips = false;
    for (let at = 0; hasSkips && !skips && at < length; at++) skips = isSkip[codes[first + at]];
    if (skips || hadSkip || list !== itemStarts[student - 1] || length !== first - starts[student - 1]) {
      for (let at = 0; at < length; at++) {
        if (!isSkip[codes[first + at]])
          for (const skill of itemSkills[items[list + at]]) counts[end + skill]++;
      }
      end += skillCount;
    }
    rows[student] = end - skillCount;
    hadSkip = skips;
  }
  return (student, skill) => counts[rows[student] + skill];
}

export function studentAt(diagnosis: ClassDiagnosis, row: number): StudentDiagnosis {
  const { card, columns, mastery, profile, confidence, evidence } = diagnosis;
  const first = row * card.skills.length;
  // Several times as quick as a spread, which shows in a large reply and in a busy server.
  return Object.assign(studentRecord(diagnosis, row), {
    mastery: columns.map((column) =>
      column < 0 ? UNKNOWN_MASTERY : round(mastery[first + column], JSON_DECIMALS),
    ),
    status: columns.map((column) =>
      column < 0 ? "no evidence" : callOf(mastery[first + column], evidence(row, column)),
    ),
    expected: columns.map((column) =>
      column < 0 ? UNKNOWN_MASTERY : round(expectedAt(diagnosis, row, column), SHARE_DECIMALS),
    ),
    profile: columns.map((column) => (column < 0 ? 0 : profile[first + column])),
    confidence: round(confidence[row], JSON_DECIMALS),
    evidence: columns.map((column) => (column < 0 ? 0 : evidence(row, column))),
  });
}

/** Per skill, the mean chance on its items with none of their skills and with all. */
const skillEnds = remembered((model: ResponseModel) =>
  range(model.skillCount).map((skill) => scoreEnds(model, skill)),
);

/** A graph of yes-or-no skills gives no expected scores, since they follow from its probabilities. */
function expectedAt({ card, expected, mastery }: ClassDiagnosis, row: number, skill: number): number {
  const cell = row * card.skills.length + skill;
  if (expected) return expected[cell];
  const [lacking, having] = skillEnds(card.responseModel)[skill];
  return lacking + (having - lacking) * mastery[cell];
}

/** The expected share of each item's points. Where the graph gives none, the skills are taken as independent. */
export function chancesAt({ card, chances, mastery }: ClassDiagnosis, row: number): number[] {
  const { itemSkills, skillCount, chances: tables } = card.responseModel;
  const belief = independentBelief(mastery.subarray(row * skillCount, (row + 1) * skillCount));
  return itemSkills.map((skills, item) => {
    if (chances) return round(chances[row * itemSkills.length + item], SHARE_DECIMALS);
    const shares = new Float64Array(tables[item].length);
    belief.patternShares(skills, shares);
    return round(dot(shares, tables[item]), SHARE_DECIMALS);
  });
}

export function itemDetail(
  { items, skills, allSkills, responseModel }: MasteryCard,
  item: number,
): StepDetail["items"][number] {
  const { name, text, points } = items[item];
  return {
    name,
    text,
    points,
    skills: responseModel.itemSkills[item].map((skill) => allSkills.indexOf(skills[skill])),
  };
}
