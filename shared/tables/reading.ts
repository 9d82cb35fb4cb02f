import * as z from "zod";

export const ROLES = [
  "id",
  "name",
  "group",
  "item",
  "mark",
  "answer",
  "points",
  "attempt",
  "total",
  "final",
  "ignore",
] as const;

export type Role = (typeof ROLES)[number];

export const readingSchema = z.object({
  layout: z.enum(["wide", "long", "gradebook"]),
  platform: z.string().optional(),
  columns: z.array(
    z.object({
      title: z.string().describe("the column's letter, if it has no title"),
      role: z.enum(ROLES),
      why: z.enum(["setting", "release", "platform", "found"]),
    }),
  ),
});

/** Which column of a file was taken for what, and why. It holds titles only, and so nothing of a student. */
export type Reading = z.infer<typeof readingSchema>;

/** The settings that correct a reading. */
export const columnSettings = z.object({
  columns: z
    .record(z.string(), z.enum(ROLES))
    .optional()
    .describe(`what a column holds, such as "Email=id": ${ROLES.join(", ")}; repeat it`),
  missing: z
    .array(z.union([z.string(), z.number()]))
    .optional()
    .describe("codes that mean no answer, such as 9,99"),
});

export const readingSettings = columnSettings.extend({
  matchByPosition: z
    .boolean()
    .optional()
    .describe("pair the Q-matrix's rows with the items in order, and number students who have no id"),
});

export type ReadingSettings = z.infer<typeof readingSettings> & {
  /** How the release's own file was read. */
  readonly reading?: Reading;
  /** The settings serve several files, such as a course's quizzes, so any one may lack a column that they name. */
  readonly mayLackColumns?: boolean;
};

/** The option that gives a column a role, for messages. It may be pasted, and a shell expands "$x^2$". */
export function columnOption(title: string, role: Role): string {
  const value = `${title}=${role}`;
  return `--column ${/[$`!]/.test(value) ? `'${value.replaceAll("'", "'\\''")}'` : JSON.stringify(value)}`;
}

/** `Email=id` as a setting, or undefined if it names no role. */
export function parseColumnOption(text: string): Record<string, Role> | undefined {
  const split = text.lastIndexOf("=");
  const written = text.slice(split + 1).trim();
  const role = ROLES.find((one) => one === written.toLowerCase());
  return role && split > 0 ? { [text.slice(0, split).trim()]: role } : undefined;
}
