import type { Cell, Sheet } from "../../../contracts/files.ts";
import { markOf, SKIPPED } from "../../../contracts/responses.ts";
import type { MethodFit } from "../methods/method.ts";
import type { ResponseModel } from "../model/response-model.ts";
import type { MasteryReply } from "../schemas.ts";
import { figure, type MasteryChecks, pFigure } from "./checks.ts";
import { bestChances, misfitP, personFit } from "./person-fit.ts";

/** Pairs, since two columns may share a title when one is a user's skill or group. */
type Row = readonly (readonly [title: string, value: Cell | boolean | undefined])[];

const row = (cells: Readonly<Record<string, Row[number][1]>>): Row => Object.entries(cells);

const under = (titles: readonly string[], values: readonly Cell[]): Row =>
  titles.map((title, at) => [title, values[at]]);

/** All rows have the same titles. A column that is undefined throughout is left out. */
function sheetOf(rows: readonly Row[]): Sheet {
  const columns = rows[0].flatMap(([name], column) => {
    const cell = (at: number): Cell => {
      const value = rows[at][column][1];
      return typeof value === "boolean" ? Number(value) : (value ?? null);
    };
    return rows.some((each) => each[column][1] !== undefined) ? { name, cell } : [];
  });
  return { rowCount: rows.length, columns };
}

/** The checks as tables for a paper's appendix, by name. Those that have no rows are left out. */
export function checkTables(checks: MasteryChecks, figures: MethodFit["fit"]): Record<string, Sheet> {
  const { items, classical, groups = [], prerequisites = [], residuals, students } = checks;
  const skills = checks.skills.map(({ skill }) => skill);
  const dif = classical?.dif;
  const tables: Record<string, readonly Row[] | undefined> = {
    fit: fitRows(checks, figures),
    skills: checks.skills.map(({ skill, prevalence, ...rest }, at) =>
      row({
        skill,
        prevalence,
        standardError: classical?.prevalenceErrors?.[at],
        consistency: classical?.consistency?.skills[at],
        ...rest,
      }),
    ),
    profiles: checks.profiles.map(({ profile, ...rest }) => [...under(skills, profile), ...row(rest)]),
    items: items.map(({ item, skills, patterns: _, flags, ...rest }) =>
      row({ item, skills: skills.join("; "), ...rest, flags: flags.join("; ") }),
    ),
    // In brackets, or a spreadsheet would take the pattern 01 for the number 1.
    patterns: items.flatMap(({ item, patterns }) =>
      patterns.map(({ pattern, ...rest }) => row({ item, pattern: `P(${pattern})`, ...rest })),
    ),
    parameters: classical?.parameters?.map(({ item, step, parameter, ...rest }) =>
      row({ item, step, parameter: classical.rule === "gdina" ? `P(${parameter})` : parameter, ...rest }),
    ),
    rules: classical?.ruleChoices?.flatMap(({ item, step, chosen, tests }) =>
      tests.map((test) => row({ item, step, ...test, chosen: test.rule === chosen })),
    ),
    pairs: residuals?.worstPairs.map(({ items: [item, other], ...rest }) => row({ item, other, ...rest })),
    suggestions: checks.qMatrix.suggestions.map(({ item, current, suggested, currentPvaf, suggestedPvaf }) =>
      row({ item, current: current.join("; "), suggested: suggested.join("; "), currentPvaf, suggestedPvaf }),
    ),
    "prerequisite-tests": prerequisites.map((pair) => row({ ...pair })),
    groups: groups.map(({ prevalence, ...rest }) => [...row(rest), ...under(skills, prevalence)]),
    dif: dif?.items.map(({ shares, ...rest }) => [...row(rest), ...under(dif.groups, shares)]),
    alike: students?.alike.map(({ ids: [id, other], ...rest }) => row({ id, other, ...rest })),
  };
  return Object.fromEntries(
    Object.entries(tables).flatMap(([name, rows]) => (rows?.length ? [[name, sheetOf(rows)]] : [])),
  );
}

function fitRows(
  { studentCount, profileAccuracy, residuals, classical }: MasteryChecks,
  figures: MethodFit["fit"],
): Row[] {
  const fit = classical?.absoluteFit;
  const all = {
    students: studentCount,
    ...figures,
    ...(fit && { rmsea2Low: fit.low, rmsea2High: fit.high, m2P: fit.p }),
    srmsr: residuals?.srmsr,
    itemPairs: residuals?.pairCount,
    significantPairs: residuals?.significantCount,
    profileAccuracy,
    profileConsistency: classical?.consistency?.profile,
  };
  return Object.entries(all).flatMap(([measure, value]) =>
    value === undefined ? [] : [row({ measure, value })],
  );
}

/** Every student's mastery and person fit, from a reply with detail. The checks keep no such list. */
export function personTable({ skills, students }: MasteryReply, model: ResponseModel): Sheet {
  const chancesOf = bestChances(model);
  return sheetOf(
    students.map(({ id, group, mastery, evidence, confidence, answers = [] }) => {
      const marks = answers.map((share) => markOf({ credit: share ?? SKIPPED }));
      const fit = personFit(marks, chancesOf(marks));
      const known = mastery.map((chance, skill) => (evidence[skill] > 0 ? figure(chance) : null));
      return [
        ...row({ id, group }),
        ...under(skills, known),
        ...row({
          confidence: figure(confidence),
          lz: fit ? figure(fit.lz) : null,
          p: fit ? pFigure(misfitP(fit)) : null,
        }),
      ];
    }),
  );
}
