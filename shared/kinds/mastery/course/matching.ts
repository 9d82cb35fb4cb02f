import { quote, quoteList } from "../../../contracts/errors.ts";
import type { Notice } from "../../../contracts/files.ts";
import { range } from "../../../numerics/statistics.ts";
import { nameKey } from "../../../tables/names.ts";

/** Signs that one student has been taken for two. `places` holds each quiz's students, as positions in `ids`. */
export function matchingNotices(
  quizzes: readonly string[],
  places: readonly (readonly number[])[],
  ids: readonly string[],
): Notice[] {
  const sat = ids.map((): number[] => []);
  for (const [quiz, own] of places.entries()) for (const place of own) sat[place].push(quiz);
  const given = range(quizzes.length).filter((quiz) => places[quiz].length > 0);
  if (given.length < 2) return [];
  // One export may name students by email and another by number.
  const apart = given.filter((quiz) => places[quiz].every((place) => sat[place].length === 1));
  if (apart.length > 0) {
    const message = `No student of ${quoteList(apart.map((quiz) => quizzes[quiz]))} is in any other quiz, so they count as other students. Students are matched by id: check that the files name them in the same way.`;
    return [{ code: "students-not-matched", message }];
  }
  return typosIn(ids, sat)
    .slice(0, MAX_NAMED)
    .map(([once, usual]) => ({
      code: "alike-ids",
      message: `${quote(ids[once])} is only in ${quote(quizzes[sat[once][0]])}, which lacks ${quote(ids[usual])}. They count as two students: if they are one, spell the name alike.`,
    }));
}

/** Signs that one skill has been taken for two. `tested` holds each quiz's skills. */
export function skillTypoNotices(
  quizzes: readonly string[],
  tested: readonly (readonly number[])[],
  skills: readonly string[],
): Notice[] {
  const testedIn = skills.map((_, skill) =>
    range(quizzes.length).filter((quiz) => tested[quiz].includes(skill)),
  );
  // "Part A" and "Part B", or "Ratio I" and "Ratio II", are meant to differ.
  const isLettered = (skill: number): boolean => /\P{L}(?:\p{L}|[ivx]+)$/iu.test(skills[skill]);
  return typosIn(skills, testedIn)
    .filter((pair) => !pair.some(isLettered))
    .slice(0, MAX_NAMED)
    .map(([once, usual]) => ({
      code: "alike-skills",
      message: `${quote(skills[once])} is only in ${quote(quizzes[testedIn[once][0]])}, which lacks ${quote(skills[usual])}. They count as two skills: if they are one, spell it alike.`,
    }));
}

const MAX_NAMED = 5;
/** Nobody types a longer class by hand. */
const MAX_TYPED_IDS = 2000;

/** Pairs of a name that one quiz has and a name one keystroke away that it lacks. Numbered ids always lie that close. */
function typosIn(ids: readonly string[], sat: readonly (readonly number[])[]): [number, number][] {
  if (ids.length > MAX_TYPED_IDS) return [];
  const typed = range(ids.length).filter((student) => /^\D{5,}$/.test(ids[student]));
  const keys = ids.map((id) => nameKey(id).normalize("NFD").replace(/\p{M}/gu, ""));
  return typed.flatMap((once): [number, number][] => {
    if (sat[once].length !== 1) return [];
    const usual = typed.find(
      (other) =>
        (sat[other].length > 1 || other < once) &&
        !sat[other].includes(sat[once][0]) &&
        isOneTypo(keys[once], keys[other]),
    );
    return usual === undefined ? [] : [[once, usual]];
  });
}

/** One letter added, dropped or changed, or two swapped. */
function isOneTypo(one: string, other: string): boolean {
  let start = 0;
  while (start < one.length && one[start] === other[start]) start++;
  const [a, b] = [one.slice(start), other.slice(start)];
  return a.slice(1) === b || a === b.slice(1) || a.slice(1) === b.slice(1) || a === b[1] + b[0] + b.slice(2);
}
