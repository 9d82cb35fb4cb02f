import type { Session } from "../../../../contracts/model.ts";
import { dot, range } from "../../../../numerics/statistics.ts";
import { independentBelief } from "../../adaptive/propagation.ts";
import { runDiagnoses } from "../../model/diagnosis.ts";
import { scoreEnds } from "../../model/response-model.ts";
import type { TwoTimes } from "../card.ts";
import { type Course, cellAt, type Standings } from "../course.ts";
import { UNKNOWN } from "../model/standing.ts";
import { joinedExam, latestPlaces } from "./exam.ts";

/** Each student's standing under a classical fit. A skill that the second quiz leaves out stays as it was. */
export async function twoTimesStandings(
  course: Course,
  session: Session,
  { responseModel, readsCredit }: TwoTimes,
): Promise<Standings> {
  const { responses, skillCount } = joinedExam(course);
  const diagnoses = await runDiagnoses(session, responses, skillCount, { readsCredit });
  const places = latestPlaces(course);
  const ends = range(skillCount).map((place) => scoreEnds(responseModel, place));
  const [mastery, expected] = [0, 1].map(() => new Float32Array(course.labels.length).fill(UNKNOWN));
  for (let cell = 0; cell < mastery.length; cell++) {
    const place = places[cell % places.length];
    if (place < 0) continue;
    mastery[cell] = diagnoses.mastery[Math.floor(cell / places.length) * skillCount + place];
    expected[cell] = ends[place][0] + (ends[place][1] - ends[place][0]) * mastery[cell];
  }
  const columns = new Map(course.quizItems.flat().map((item, column) => [item, column]));
  const chanceNow = (student: number, item: number): number => {
    const table = responseModel.chances[columns.get(item) as number];
    const now = course.itemSkills[item].map((skill) => mastery[cellAt(course, student, skill, 1)]);
    const shares = new Float64Array(table.length);
    independentBelief(now).patternShares(range(now.length), shares);
    return dot(shares, table);
  };
  return { mastery, expected, chanceNow };
}
