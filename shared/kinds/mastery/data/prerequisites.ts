import { quote, quoteList } from "../../../contracts/errors.ts";
import type { Notice, SourceFile } from "../../../contracts/files.ts";
import { cellAt } from "../../../tables/cells.ts";
import { MAX_ROWS } from "../../../tables/limits.ts";
import { nameKey, retypedKey } from "../../../tables/names.ts";
import { openRows, type Rows } from "../../../tables/rows.ts";
import { errorAt, requireColumn, requireDistinctTitles, requireFewRows } from "../../../tables/table.ts";
import type { Prerequisites } from "./qmatrix.ts";

const REQUIRES_TITLES = ["requires", "prerequisite", "prerequisites", "needs"];

/** Reads pairs of a skill and one that it requires, into the order of `skills`. There may be none. */
export async function readPrerequisites(
  file: SourceFile,
  skills: readonly string[],
): Promise<{ prerequisites: Prerequisites; notices: Notice[] }> {
  // A skill may be called "Mean" or "Total", which would pass for a summary row.
  const keeps = (cells: readonly string[]): boolean => cells.some((text) => findSkill(skills, text) !== -1);
  const rows = await openRows(file, { expected: ["skill", ...REQUIRES_TITLES], keeps });
  requireDistinctTitles(rows);
  requireFewRows(rows, MAX_ROWS);
  const columns = [requireColumn(rows, "skill"), requireColumn(rows, ...REQUIRES_TITLES)];
  const stated = skills.map(() => new Set<number>());
  const notices = rows.forEach((cells, row) => {
    const [dependents, required] = columns.map((column) =>
      skillsAt(rows, row, column, cellAt(cells, column), skills),
    );
    if (dependents.length === 0 && required.length > 0) {
      const problem = "the cell is empty. Name the skill that has this prerequisite, or remove the row.";
      throw errorAt(rows, row, columns[0], "bad-value", problem);
    }
    for (const skill of dependents) {
      for (const requires of required) {
        const way = routesFrom(stated, requires).get(skill);
        if (way)
          throw errorAt(rows, row, columns[1], "prerequisite-cycle", cycleProblem([skill, ...way], skills));
        stated[skill].add(requires);
      }
    }
  });
  const prerequisites = skills.map((_, skill) =>
    [...routesFrom(stated, skill).keys()].slice(1).sort((a, b) => a - b),
  );
  return { prerequisites, notices };
}

function findSkill(skills: readonly string[], text: string): number {
  const [exact, loose] = [nameKey, retypedKey].map((keyOf) => skills.map(keyOf).indexOf(keyOf(text)));
  return exact === -1 ? loose : exact;
}

/** A cell holds one skill, or a list of them. */
function skillsAt(
  rows: Rows,
  row: number,
  column: number,
  text: string,
  skills: readonly string[],
): number[] {
  const isKnown = (name: string): boolean => findSkill(skills, name) !== -1;
  if (!isKnown(text) && /^(?:none|n\/?a|[-–—])?$/i.test(text)) return [];
  const split = (list: string, separator: RegExp): string[] =>
    isKnown(list) ? [list] : list.split(separator);
  const names = split(text, /[;|\n]/)
    .flatMap((part) => split(part, /,/))
    .map((name) => name.trim())
    .filter(Boolean);
  const unknown = names.find((name) => !isKnown(name));
  if (unknown === undefined) return names.map((name) => findSkill(skills, name));
  const problem = `the Q-matrix has no skill ${quote(unknown)}; it has ${quoteList(skills)}. Correct the name, or remove the row.`;
  throw errorAt(rows, row, column, "unknown-skill", problem);
}

/** The skill itself and then all that it requires, each with a shortest chain that leads there. */
function routesFrom(stated: readonly ReadonlySet<number>[], skill: number): Map<number, number[]> {
  const routes = new Map([[skill, [skill]]]);
  for (const [from, route] of routes) {
    for (const to of stated[from]) if (!routes.has(to)) routes.set(to, [...route, to]);
  }
  return routes;
}

function cycleProblem(cycle: readonly number[], skills: readonly string[]): string {
  const [first, ...rest] = cycle.map((skill) => quote(skills[skill]));
  if (rest.length === 1) return `${first} requires itself. Remove the row.`;
  return `${first} requires ${rest.join(", which requires ")}, so none of them could come first. Remove one of these pairs.`;
}
