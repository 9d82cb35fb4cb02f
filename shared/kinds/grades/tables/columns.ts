import { isDescriptive } from "../../../tables/columns.ts";
import { titleKey } from "../../../tables/names.ts";
import { splitPoints } from "../../../tables/points.ts";

export interface MarkColumn {
  /** Its index in the table. */
  readonly at: number;
  /** The header without its points: "HW 3" for "HW 3 (10 pts)". */
  readonly title: string;
  /** For a numbered assignment, the title without the number: "HW". */
  readonly stem?: string;
  readonly outOf?: number;
}

/** In order of preference. Beside a "final grade", a column called "final" is the final exam. */
export const FINAL_TITLES = [
  "final grade",
  "course grade",
  "overall grade",
  "final",
  "final mark",
  "grade",
  "labels",
];

/** Beyond what `isDescriptive` knows: platforms' running totals, which repeat the final grade, and their ids. */
const NOT_MARKS =
  /^(?:.*(?:current|final)(?:score|points|grade)|(?:course|weighted|grand|letter)(?:total|average|grade)|overall|finalmark|(?:sislogin|integration|orgdefined)id|term|semester|gradelevel|(?:middle)?initial|phone)(?:[([].*)?$/;

/** "Quiz 1", "quiz_02", "HW#3b" and "Lab 2: Optics". */
const NUMBERED = /^(\p{L}[\p{L}\p{M} .'-]*?)[ _#.-]*\d{1,3}[a-z]?(?: ?[:(–-].*)?$/iu;
/** "Cat_1" and "Cat_2", as in the ADAPC paper, are categories already. */
const CATEGORY_STEM = /^(?:c|cat|category|area|skill|criterion)$/i;
const LONGEST_TITLE = 200;

export function describeColumn(heading: string, at: number): MarkColumn {
  const text = heading.normalize("NFKC").replace(/\s+/g, " ").slice(0, LONGEST_TITLE);
  const { name: title, points } = splitPoints(text);
  const stem = NUMBERED.exec(title)?.[1];
  return {
    at,
    title,
    stem: stem === undefined || CATEGORY_STEM.test(stem) ? undefined : stem,
    outOf: points ?? (/\(%\)/.test(text) ? 100 : undefined),
  };
}

/** By its title, the column describes the student or sums the other marks. */
export function isAside({ title }: MarkColumn): boolean {
  const key = titleKey(title);
  // Holding numbers, these are coursework and not remarks or dates.
  if (key === "notes" || key === "data") return false;
  return key === "" || isDescriptive(title) || NOT_MARKS.test(key);
}
