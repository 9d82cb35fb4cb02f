import { forEachResponse, type Responses, RIGHT, UNANSWERED } from "../../../contracts/responses.ts";
import { range, sum } from "../../../numerics/statistics.ts";
import { nameKey } from "../../../tables/names.ts";
import { LEVEL } from "./checks.ts";
import { shiftToScore } from "./person-fit.ts";

/** One student's answers, and their chance of a right one on each item. */
export interface Paper {
  readonly marks: Int8Array;
  readonly chances: readonly number[];
}

export interface Agreement {
  readonly students: readonly [number, number];
  readonly answered: number;
  readonly same: number;
  readonly sameWrong: number;
  readonly p: number;
}

/** Per item: which answer the student gave, or 0, and how common it is among answers marked alike. */
interface Choices {
  readonly codes: Int32Array;
  readonly shares: Float64Array;
}

/** Only pairs this many standard deviations out are worth an exact p-value. */
const MIN_Z = 2.5;

/**
 * Pairs of students, within each room, who gave the same answers more often than chance allows. As in the ω index,
 * one's answers are taken as given, and the other matches each with their own chance of that answer.
 * The p-value is exact, and is the larger of the two directions. Options count where the file has them.
 */
export function alikePairs(
  papers: readonly Paper[],
  responses: Responses,
  rooms: readonly (readonly number[])[],
): Agreement[] {
  const choices = choicesOf(papers, responses);
  const chances = papers.map(atOwnScore);
  const pairCount = sum(rooms.map(({ length }) => (length * (length - 1)) / 2));
  const matching = new Float64Array(responses.itemCount);
  const compare = (source: number, copier: number): Agreement | undefined => {
    const [{ codes, shares }, { marks }, other, own] = [
      choices[source],
      papers[source],
      choices[copier].codes,
      chances[copier],
    ];
    let [answered, same, sameWrong, mean, variance] = [0, 0, 0, 0, 0];
    for (let item = 0; item < codes.length; item++) {
      if (codes[item] === 0 || other[item] === 0) continue;
      const chance = shares[item] * (marks[item] === RIGHT ? own[item] : 1 - own[item]);
      matching[answered++] = chance;
      mean += chance;
      variance += chance * (1 - chance);
      if (codes[item] === other[item]) same++;
      if (codes[item] === other[item] && marks[item] !== RIGHT) sameWrong++;
    }
    if (same - mean <= MIN_Z * Math.sqrt(variance)) return undefined;
    return {
      students: [source, copier],
      answered,
      same,
      sameWrong,
      p: atLeast(same, matching.subarray(0, answered)),
    };
  };
  const found: Agreement[] = [];
  for (const room of rooms) {
    for (let i = 1; i < room.length; i++) {
      for (let j = 0; j < i; j++) {
        const one = compare(room[j], room[i]);
        const p = one && Math.max(one.p, compare(room[i], room[j])?.p ?? 1);
        if (one && p !== undefined && p < LEVEL / pairCount) found.push({ ...one, p });
      }
    }
  }
  return found.sort((a, b) => a.p - b.p);
}

/** The student's chances, shifted to add up to their score. Otherwise two who got everything wrong would look alike. */
function atOwnScore({ marks, chances }: Paper): number[] {
  const moved = chances.slice();
  shiftToScore(
    moved,
    marks,
    range(marks.length).filter((item) => marks[item] !== UNANSWERED),
  );
  return moved;
}

function choicesOf(papers: readonly Paper[], responses: Responses): Choices[] {
  const choices = papers.map(({ marks }) => ({
    codes: new Int32Array(marks.length),
    shares: new Float64Array(marks.length),
  }));
  const known = new Map<string, number>();
  const codeOf = new Map(
    responses.distinct.map((response) => {
      const key = `${response.credit} ${nameKey(response.option ?? "")}`;
      known.set(key, known.get(key) ?? known.size + 1);
      return [response, known.get(key) ?? 0];
    }),
  );
  // Per item, how many gave each answer, and how many got each mark.
  const [byCode, byMark] = [0, 1].map(() => range(responses.itemCount).map(() => new Map<number, number>()));
  const count = (counts: Map<number, number>, key: number): unknown =>
    counts.set(key, (counts.get(key) ?? 0) + 1);
  forEachResponse(responses, (student, item, response) => {
    const mark = papers[student].marks[item];
    if (mark === UNANSWERED) return;
    choices[student].codes[item] = codeOf.get(response) ?? 0;
    count(byCode[item], choices[student].codes[item]);
    count(byMark[item], mark);
  });
  for (const [student, { codes, shares }] of choices.entries()) {
    for (const [item, code] of codes.entries()) {
      shares[item] = (byCode[item].get(code) ?? 0) / (byMark[item].get(papers[student].marks[item]) ?? 1);
    }
  }
  return choices;
}

/** The chance of this many successes or more in independent trials. */
function atLeast(count: number, chances: Float64Array): number {
  // By the number of failures, since more than these need not be followed.
  const ways = new Float64Array(chances.length - count + 1).fill(1, 0, 1);
  for (const chance of chances) {
    for (let failed = ways.length - 1; failed >= 0; failed--) {
      ways[failed] = ways[failed] * chance + (failed > 0 ? ways[failed - 1] * (1 - chance) : 0);
    }
  }
  return sum(ways);
}
