import type { OpenModel } from "../../contracts/model.ts";
import type { Review } from "../../contracts/trainer.ts";
import { closeModel, openModel } from "../../network/session.ts";
import { correlation, mean, range, round, sum } from "../../numerics/statistics.ts";
import type { GradesCard } from "./card.ts";
import type { CategorySummary, GradesChecks } from "./checks.ts";
import type { Student } from "./class.ts";
import { FOLDS, fitWithout, type GradesData } from "./data.ts";
import { ADVICE, gradedStudent, largestDifferences } from "./graded.ts";
import { METHODS } from "./methods/fit.ts";
import { type Forecast, forecast, gradeProbabilities } from "./predict.ts";

export async function reviewGrades(
  model: OpenModel<GradesCard>,
  data: GradesData,
  method: string,
): Promise<Review<GradesChecks>> {
  const { students, scale, layout } = data;
  const probabilities = await gradeProbabilities(
    model,
    students.map(({ marks }) => marks),
  );
  if (!probabilities.every((row) => Math.abs(sum(row) - 1) < 1e-3)) {
    throw new Error("The exported model does not give probabilities");
  }
  const checkedWith =
    METHODS[method].includes("adapc") && data.settings.network === "paper" ? "regressions" : method;
  const forecasts = await heldOutForecasts(data, checkedWith);
  const graded = students.map(({ id, final }, row) =>
    gradedStudent(id, forecasts[row], scale, scale.grades[final]),
  );
  const share = (holds: (row: number) => boolean): number =>
    round(range(students.length).filter(holds).length / students.length, 4);
  const checks: GradesChecks = {
    advice: ADVICE,
    method: checkedWith,
    students: students.length,
    exact: share((row) => forecasts[row].grade === students[row].final),
    withinOneStep: share((row) => Math.abs(forecasts[row].grade - students[row].final) <= 1),
    withinRange: share((row) => !graded[row].outsideRange),
    meanError: round(mean(graded.map(({ difference = 0 }) => Math.abs(difference))), 4),
    grades: scale.grades.map((grade, place) => ({
      grade,
      given: students.filter(({ final }) => final === place).length,
      predicted: forecasts.filter((predicted) => predicted.grade === place).length,
    })),
    categories: layout.categories.map((category, index) => ({
      name: category.name,
      columns: category.columns.map(({ title }) => title),
      unit: category.unit,
      ...describeMarks(students, index),
    })),
    largestDifferences: largestDifferences(graded),
  };
  return { fit: { students: students.length, grades: scale.grades.length }, checks, notices: [] };
}

/** A model that saw a student's grade would bend toward it, and hide the very differences that are sought. */
async function heldOutForecasts(data: GradesData, method: string): Promise<Forecast[]> {
  const forecasts: Forecast[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const held = range(data.students.length).filter((row) => data.folds[row] === fold);
    const model = await openModel(await fitWithout(data, method, fold));
    const marks = held.map((row) => data.students[row].marks);
    const probabilities = await gradeProbabilities(model, marks).finally(() => closeModel(model));
    held.forEach((row, index) => {
      forecasts[row] = forecast(probabilities[index], data.scale);
    });
  }
  return forecasts;
}

function describeMarks(
  students: readonly Student[],
  category: number,
): Omit<CategorySummary, "name" | "columns" | "unit"> {
  const marked = students.filter(({ marks }) => marks[category].length > 0);
  const means = marked.map(({ marks }) => mean(marks[category]));
  return {
    mean: round(mean(means) || 0, 2),
    marksPerStudent: round(mean(students.map(({ marks }) => marks[category].length)), 2),
    studentsWithoutMarks: students.length - marked.length,
    correlation: round(
      correlation(
        means,
        marked.map(({ final }) => final),
      ) || 0,
      3,
    ),
  };
}
