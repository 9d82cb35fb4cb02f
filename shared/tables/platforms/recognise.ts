import { InputError } from "../../contracts/errors.ts";
import type { Layout, Quiz } from "../responses/layout.ts";
import { blackboard } from "./blackboard.ts";
import { canvas, canvasNewQuizzes } from "./canvas.ts";
import { googleForms, microsoftForms } from "./forms.ts";
import { gradescope } from "./gradescope.ts";
import { moodleGrades, moodleResponses } from "./moodle.ts";
import { openEdx } from "./open-edx.ts";
import { webwork } from "./webwork.ts";
import { zipGrade } from "./zipgrade.ts";

const PLATFORMS = [
  moodleGrades,
  moodleResponses,
  canvas,
  canvasNewQuizzes,
  googleForms,
  microsoftForms,
  gradescope,
  zipGrade,
  blackboard,
  openEdx,
  webwork,
];

/** Where a platform translates its exports, they are known by the shape of their header and cells. */
export function platformLayout(rows: Quiz): Layout | undefined {
  for (const recognise of PLATFORMS) {
    const layout = recognise(rows);
    if (layout?.items.length === 0) {
      const problem =
        "no question in this export carries points. Export a marked quiz, with its marks per question.";
      throw new InputError("no-marks", problem, { file: rows.file, row: rows.headerRow });
    }
    if (layout) return layout;
  }
  return undefined;
}
