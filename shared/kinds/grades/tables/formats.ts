/** A platform's gradebook export, by its titles. Its students and full marks are found as in any table. */
export interface GradebookFormat {
  readonly platform: string;
  /** A title that only this platform writes. */
  readonly sign: RegExp;
  /** What it adds to an assignment's name, which may change from term to term. */
  readonly decoration?: RegExp;
  readonly totals?: RegExp;
  /** Columns that say something else about a student or a mark. */
  readonly remarks: RegExp;
  /** Its own final grade, best first, for a gradebook to which the teacher added none. */
  readonly finals: readonly RegExp[];
  /** The title of a column in which the teacher replaces some of the final grades under this title. */
  readonly overriding?: (title: string) => string;
  /** How the row of a student who is none begins. */
  readonly testStudent?: RegExp;
}

const MOODLE_TOTAL =
  "(?:course total|kurs gesamt|total d(?:o|el|u) (?:curso|cours)|totale corso|cursustotaal|итоговая оценка за курс)";

export const GRADEBOOK_FORMATS: readonly GradebookFormat[] = [
  {
    platform: "Canvas",
    sign: /^(?:SIS Login ID|Unposted Final Score|Current Score)$/i,
    decoration: / \(\d+\)$/,
    totals: /(?:current|final|override) (?:score|points|grade)(?: \((?!\d+\)).*\))?$/i,
    remarks: /^(?:root account|notes|override status)$/i,
    // A grading period's name may follow.
    finals: ["final grade", "current grade", "final score", "current score"].map(
      (title) => new RegExp(`^${title}(?: \\((?!\\d+\\)).*\\))?$`, "i"),
    ),
    overriding: (title) => title.replace(/^(?:final|current) /i, "Override "),
    testStudent: /^(?:Student, Test|Test Student),/,
  },
  {
    platform: "Moodle",
    sign: new RegExp(`\\((?:Real|Percentage|Letter)\\)$|^${MOODLE_TOTAL} \\(\\D+\\)$`, "i"),
    decoration: /^(?:[^:\d]{1,30}|H5P): ?| \([^()\d]+\)$/g,
    totals: /^[^:]*(?:\btotale?\b|totaal|gesamt|summe\b|итог)[^:]*$/i,
    remarks: /\(feedback\)$|^suspended$|(?:download|geladen|descarga|télécharg)[^()]*$/i,
    finals: [/^course total \(letter\)$/i, new RegExp(`^${MOODLE_TOTAL}`, "i")],
  },
  {
    platform: "Blackboard",
    sign: /\[Total Pts:/i,
    totals: /\[Total Pts: up to|^(?:weighted |running )?total \[/i,
    remarks: /^(?:availability|last access|child course id|grading notes|feedback to learner|\w+ format)$/i,
    finals: [
      /^(?:final|letter|course|overall) grade \[/i,
      /^weighted total \[/i,
      /^(?:overall |course )?total \[/i,
    ],
    testStudent: /^[^,]*_PreviewUser,/i,
  },
  {
    platform: "Gradescope",
    sign: / - (?:Max Points|Submission Time|Lateness \(H:M:S\))$/i,
    remarks: / - (?:Submission Time|Lateness.*)$|^Total Lateness/i,
    finals: [],
  },
];
