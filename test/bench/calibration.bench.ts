import { seededRandom } from "../../shared/numerics/random.ts";
import { mean, range } from "../../shared/numerics/statistics.ts";
import { covered, reviewed } from "../mastery/checks/reviewed.ts";
import { simulated, withDif } from "../mastery/classical/exams.ts";
import { printTable } from "./harness.ts";

// Whether the tests of a classical fit keep their stated levels, on exams that the fitted model made.

const EXAMS = 120;
const SIZE = { itemCount: 15, skillCount: 3, maxSkills: 2 };
const SHIFTED = 4;
const DESIGNS = [
  ["gdina", { rule: "acdm", studentCount: 300 }],
  ["gdina", { rule: "acdm", studentCount: 1000 }],
  ["dina", { rule: "dina", studentCount: 1000, missing: 0.2 }],
];

async function trial(method, recipe, seed) {
  const draw = () => simulated({ ...SIZE, ...recipe }, "calibration", recipe.studentCount, seed);
  const review = async (classroom, loss) => {
    const { exam, groups } = withDif(classroom, { item: SHIFTED, loss }, seededRandom("groups", seed));
    return (await reviewed(exam, method, { thorough: true, groups })).checks;
  };
  const sound = draw();
  const checks = await review(sound, 0);
  const { absoluteFit, dif, ruleChoices = [] } = checks.classical;
  // Power needs less precision than a level does.
  const shifted = seed % 4 === 0 ? [(await review(draw(), 0.4)).classical.dif.items[SHIFTED]] : [];
  return {
    "Intervals cover": covered(checks, sound.truth),
    "M2 rejects": [absoluteFit.p < 0.05],
    "Wald rejects": ruleChoices.map(({ tests }) => tests.find(({ rule }) => rule === recipe.rule).p < 0.05),
    "DIF, per item": dif.items.map(({ p }) => p < 0.05),
    "DIF, per exam": [dif.items.some(({ adjustedP }) => adjustedP < 0.05)],
    "Shift found": shifted.map(({ adjustedP }) => adjustedP < 0.05),
  };
}

const rows = [];
let measures = [];
for (const [method, recipe] of DESIGNS) {
  const trials = [];
  for (const seed of range(EXAMS)) trials.push(await trial(method, recipe, seed));
  measures = Object.keys(trials[0]);
  const shares = measures.map((name) => mean(trials.flatMap((each) => each[name].map(Number))));
  const cells = shares.map((share) => (Number.isNaN(share) ? "" : share.toFixed(3)));
  rows.push([`\`${method}\``, recipe.studentCount, recipe.missing ?? 0, ...cells]);
}
printTable(`Shares over ${EXAMS} exams`, ["Method", "Students", "Missing", ...measures], rows);
