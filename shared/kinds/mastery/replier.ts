import { quoteList } from "../../contracts/errors.ts";
import type { Notice } from "../../contracts/files.ts";
import type { Replier, Reply } from "../../contracts/replier.ts";
import { rightOrWrong } from "../../contracts/responses.ts";
import type { MasteryCard } from "./card.ts";
import { type ClassDiagnosis, diagnoseClass, diagnosisSheet, studentAt } from "./class-diagnosis.ts";
import { readQuery } from "./data/query.ts";
import type { MasteryReply } from "./schemas.ts";

export const masteryReplier: Replier<MasteryCard> = {
  async reply(model, query): Promise<Reply<MasteryReply>> {
    const { responses, notices, ...students } = await readQuery(model.card, query);
    const diagnosis = await diagnoseClass(model, students, responses);
    const detailed = String(query.options?.detail) === "true";
    return {
      sheet: diagnosisSheet(diagnosis),
      notices: [...notices, ...noEvidenceNotices(diagnosis)],
      json: () => (detailed ? detailedReply(diagnosis, rightOrWrong(responses)) : plainReply(diagnosis)),
    };
  },

  next: async (model, request) => (await import("./adaptive/step.ts")).nextMasteryStep(model, request),
};

function plainReply(diagnosis: ClassDiagnosis): MasteryReply {
  return {
    skills: [...diagnosis.card.allSkills],
    students: diagnosis.ids.map((_, row) => studentAt(diagnosis, row)),
  };
}

/** Adds the items and answers behind each call. Keys stay out. */
function detailedReply(diagnosis: ClassDiagnosis, answers: Int8Array): MasteryReply {
  const { card, columns } = diagnosis;
  const { skills, students } = plainReply(diagnosis);
  const items = card.items.map(({ name, text }, item) => ({
    name,
    text,
    skills: card.responseModel.itemSkills[item].map((column) => columns.indexOf(column)),
  }));
  const scoreOf = (reply: number): 0 | 1 | null => (reply === 0 ? null : reply > 0 ? 1 : 0);
  const scoresOf = (row: number) => items.map((_, item) => scoreOf(answers[row * items.length + item]));
  return {
    skills,
    items,
    students: students.map((student, row) => ({ ...student, answers: scoresOf(row) })),
  };
}

function noEvidenceNotices({ ids, card, columns, evidence }: ClassDiagnosis): Notice[] {
  const width = card.skills.length;
  const silent = ids.filter((_, row) => {
    for (let skill = 0; skill < width; skill++) if (evidence[row * width + skill] > 0) return false;
    return true;
  });
  const unmeasured = card.allSkills.filter((_, skill) => columns[skill] < 0);
  const notices: Notice[] = [];
  if (silent.length > 0) {
    notices.push({
      code: "students-without-answers",
      message: `No evidence on any skill for ${quoteList(silent)}.`,
    });
  }
  if (unmeasured.length > 0) {
    notices.push({ code: "skills-not-measured", message: `No item measures ${quoteList(unmeasured)}.` });
  }
  return notices;
}
