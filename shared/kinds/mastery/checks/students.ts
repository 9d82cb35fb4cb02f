import type { Responses } from "../../../contracts/responses.ts";
import { range, round, sum } from "../../../numerics/statistics.ts";
import type { BinaryExam } from "../data/exam.ts";
import type { ResponseModel } from "../model/response-model.ts";
import { alikePairs } from "./alike.ts";
import { pFigure, type StudentChecks } from "./checks.ts";
import type { Group } from "./groups.ts";
import { bestChances, misfitP, personFit } from "./person-fit.ts";

const MISFIT_LEVEL = 0.01;
/** Above this l_z, no skew brings a p-value near that level. */
const MAX_MISFIT_LZ = -1;
const MAX_LISTED = 30;
/** Beyond these, either check would noticeably slow a run. The table of students has everyone's l_z. */
const MAX_CELLS = 2 ** 17;
const MAX_COMPARISONS = 2 ** 22;

interface Subject {
  readonly exam: BinaryExam;
  readonly responses: Responses;
  readonly ids: readonly string[];
}

/** Students whose answers fit no profile, and pairs whose answers are too alike. */
export function checkStudents(
  { exam, responses, ids }: Subject,
  model: ResponseModel,
  groups: readonly Group[],
): { checks?: StudentChecks; omitted: Record<string, string | false> } {
  const [{ answers, studentCount }, itemCount] = [exam, exam.itemSkills.length];
  if (answers.length > MAX_CELLS) {
    return {
      omitted: { "Unusual answers": "There are too many students. inspect --tables gives each one's fit." },
    };
  }
  const chancesOf = bestChances(model);
  const papers = range(studentCount).map((student) => {
    const marks = answers.subarray(student * itemCount, (student + 1) * itemCount);
    return { marks, chances: chancesOf(marks) };
  });
  const misfits = papers.flatMap(({ marks, chances }, student) => {
    const fit = personFit(marks, chances);
    if (!fit || fit.lz > MAX_MISFIT_LZ) return [];
    const p = misfitP(fit);
    return p < MISFIT_LEVEL ? { id: ids[student], lz: round(fit.lz, 2), p: pFigure(p) } : [];
  });
  // Everyone is compared with everyone if that is affordable, or else only within groups.
  const partitions = [[range(studentCount)], groups.map(({ members }) => members)];
  const rooms = partitions.find(
    (each) =>
      each.length > 0 && (itemCount * sum(each.map(({ length }) => length ** 2))) / 2 <= MAX_COMPARISONS,
  );
  const alike = (rooms ? alikePairs(papers, responses, rooms) : [])
    // A student who sat the exam twice is no copier.
    .filter(({ students: [one, other] }) => ids[one] !== ids[other])
    .map(({ students: [one, other], p, ...counts }) => ({
      ids: [ids[one], ids[other]] as const,
      ...counts,
      p: pFigure(p),
    }));
  return {
    checks: {
      misfitCount: misfits.length,
      misfits: misfits.sort((a, b) => a.p - b.p).slice(0, MAX_LISTED),
      alike: alike.slice(0, MAX_LISTED),
    },
    omitted: {
      "Alike answers": rooms
        ? rooms !== partitions[0] && "Students are compared only within their groups."
        : "There are too many pairs of students. In groups of a few hundred or fewer, they would be compared.",
    },
  };
}
