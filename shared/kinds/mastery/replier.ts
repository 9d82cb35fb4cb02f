import { quoteList } from "../../contracts/errors.ts";
import type { Notice } from "../../contracts/files.ts";
import type { Replier, Reply } from "../../contracts/replier.ts";
import { forEachResponse, type Response, type Responses, SKIPPED } from "../../contracts/responses.ts";
import { round } from "../../numerics/statistics.ts";
import type { MasteryCard } from "./card.ts";
import {
  type ClassDiagnosis,
  type ClassMastery,
  chancesAt,
  classMastery,
  diagnoseClass,
  itemDetail,
  studentAt,
} from "./class-diagnosis.ts";
import { readQuery } from "./data/query.ts";
import { diagnosisSheet } from "./diagnosis-sheet.ts";
import type { MasteryReply } from "./schemas.ts";

export const masteryReplier: Replier<MasteryCard> = {
  async reply(model, query): Promise<Reply<MasteryReply>> {
    const students = await readQuery(model.card, query);
    const { responses, notices, labels } = students;
    const detailed = String(query.options?.detail) === "true";
    const keep = detailed ? (["expected", "chances"] as const) : (["expected"] as const);
    const diagnosis =
      query.sheetOnly && !labels
        ? undefined
        : await diagnoseClass(model, students, responses, { keep, labels });
    const shown = diagnosis ?? (await classMastery(model, students, responses));
    return {
      sheet: diagnosisSheet(shown),
      notices: [...notices, ...noEvidenceNotices(shown)],
      json() {
        if (!diagnosis) throw new Error("Only the sheet was asked for");
        return detailed ? detailedReply(diagnosis, responses) : plainReply(diagnosis);
      },
    };
  },

  next: async (model, request) => (await import("./adaptive/step.ts")).nextMasteryStep(model, request),
};

function plainReply(diagnosis: ClassDiagnosis): MasteryReply {
  return {
    skills: [...diagnosis.card.allSkills],
    students: Array.from(diagnosis.ids, (_, row) => studentAt(diagnosis, row)),
  };
}

/** Adds the items and answers behind each call. Keys stay out. */
function detailedReply(diagnosis: ClassDiagnosis, responses: Responses): MasteryReply {
  const { skills, students } = plainReply(diagnosis);
  const { card } = diagnosis;
  const items = card.items.map((_, item) => ({ ...itemDetail(card, item), place: card.itemPlaces?.[item] }));
  const hasOptions = responses.distinct.some(({ option }) => option);
  const detailOf = (row: number): Partial<MasteryReply["students"][number]> => {
    const answers = items.map((): number | null => null);
    const options = items.map((): string | null => null);
    const skipped: number[] = [];
    const note = (_: number, item: number, { credit, option }: Response): void => {
      if (credit === SKIPPED) skipped.push(item);
      else [answers[item], options[item]] = [round(credit, 4), option || null];
    };
    forEachResponse(responses, note, row, row + 1);
    return {
      answers,
      skipped: skipped.sort((a, b) => a - b),
      ...(hasOptions && { options }),
      chances: chancesAt(diagnosis, row),
    };
  };
  return { skills, items, students: students.map((student, row) => ({ ...student, ...detailOf(row) })) };
}

function noEvidenceNotices({ ids, card, columns, evidence }: ClassMastery): Notice[] {
  const width = card.skills.length;
  const withoutEvidence: string[] = [];
  for (let row = 0; row < ids.length; row++) {
    let skill = 0;
    while (skill < width && evidence(row, skill) === 0) skill++;
    if (skill === width) withoutEvidence.push(ids.at(row) as string);
  }
  const unmeasured = card.allSkills.filter((_, skill) => columns[skill] < 0);
  const notices: Notice[] = [];
  if (withoutEvidence.length > 0) {
    notices.push({
      code: "students-without-answers",
      message: `No evidence on any skill for ${quoteList(withoutEvidence)}.`,
    });
  }
  if (unmeasured.length > 0) {
    notices.push({ code: "skills-not-measured", message: `No item measures ${quoteList(unmeasured)}.` });
  }
  return notices;
}
