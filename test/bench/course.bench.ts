import { readDatasetFolder } from "../../app/local/folder.ts";
import { selectResponses } from "../../shared/contracts/response-writer.ts";
import { forEachResponse } from "../../shared/contracts/responses.ts";
import { sigmoid } from "../../shared/numerics/probability.ts";
import { assignFolds, seededRandom } from "../../shared/numerics/random.ts";
import { dot, mean, range, standardError } from "../../shared/numerics/statistics.ts";
import { prepareSnapshot } from "../../shared/pipeline/prepare.ts";
import { decayingAverage, finalStandings, quizScores, standingsAfterFit, summarise } from "./course-terms.ts";
import { printTable, publicData, scratch, timeCli } from "./harness.ts";

/** The model was tuned on seeds below 500, and on none of the designs that are marked new. */
const SEEDS = range(Number(process.argv[3] ?? 30)).map((seed) => 501 + seed);
const [SMALL, LONG] = [
  { studentCount: 28, skillCount: 5, quizCount: 7, skillsPerQuiz: 2, itemsPerSkill: 4 },
  { studentCount: 45, skillCount: 4, quizCount: 11, skillsPerQuiz: 2, itemsPerSkill: 2, absence: 0.2 },
];
/** Skills correlate 0.5, and a quarter of the items need two. */
const CLASSROOM = { abilitySpread: 1.7, shared: 0.25, slipAndGuess: [0.05, 0.3] };
const MIXED = { studentCount: 70, skillCount: 5, quizCount: 6, mixed: true, ability: -0.3, learning: 0.2 };
const DESIGNS = {
  ...Object.fromEntries(
    [2, 3, 4].flatMap((itemsPerSkill) => [
      [`classroom, ${itemsPerSkill} items a skill, in order (new)`, { ...CLASSROOM, itemsPerSkill }],
      [
        `classroom, ${itemsPerSkill} items a skill, mixed (new)`,
        { ...CLASSROOM, itemsPerSkill, mixed: true },
      ],
    ]),
  ),
  usual: {},
  "last quiz harder": { harder: 1.2 },
  "two items a skill, 40% of them shared": { itemsPerSkill: 2, shared: 0.4, learning: 0.12 },
  "24 students, lessons, 3-point items": { studentCount: 24, lessons: true, points: 3, itemsPerSkill: 2 },
  "prerequisites, 5 skills, 10 quizzes": {
    chain: true,
    skillCount: 5,
    quizCount: 10,
    skillsPerQuiz: 2,
    learning: 0.3,
  },
  "long, noisy items, many absences (new)": { ...LONG, slipAndGuess: [0.15, 0.3], learning: 0.1 },
  "small, last quiz harder (new)": { ...SMALL, harder: 1, forgetting: 0.04 },
  "continuous ability": { ability: -0.5 },
  "continuous, last quiz harder": { ability: -0.5, harder: 1.2 },
  "continuous, long, 2-point items": { ...LONG, ability: -0.8, learning: 0.1, points: 2 },
  "continuous, small, last quiz harder": { ...SMALL, ability: -0.2, learning: 0.12, harder: 1 },
  "continuous, small, nobody learns": { ...SMALL, ability: 0.2, learning: 0 },
  "continuous, 70 students, 6 mixed quizzes (new)": MIXED,
  "continuous, 70 students, 6 mixed quizzes, the last harder (new)": { ...MIXED, harder: 1 },
  "continuous, the same 12 items three times (new)": {
    ...SMALL,
    ability: -0.6,
    learning: 0.35,
    skillCount: 3,
    skillsPerQuiz: 3,
    quizCount: 3,
    sameItems: true,
  },
};

function simulated() {
  const rows = Object.entries(DESIGNS).map(([name, design]) => {
    const { error, limit, average, stated, calibration, sureWrong, bias, covered } = summarise(
      finalStandings(design, SEEDS),
    );
    return [
      name,
      ...[error, limit].map((own) => `${Math.round(100 * (1 - own / average))}%`),
      ...[error, limit, average, stated, calibration, sureWrong, bias, covered].map(
        (value) => value?.toFixed(3) ?? "",
      ),
    ];
  });
  const header = [
    "Design",
    "Fewer errors than the average",
    "The same at the limit",
    "Errors",
    "Limit",
    "Decaying average",
    "Errors expected",
    "Calibration error",
    "Sure and wrong",
    "Bias",
    "Shares within their intervals",
  ];
  printTable(`The final standing, over ${SEEDS.length} terms`, header, rows);
}

/** The last quiz's answers, each with what a rule makes of the student's earlier scores on its skills and on all. */
function lastAnswers(course) {
  const { sittings, skillCount } = course;
  const { exam, students } = sittings.at(-1);
  const rules = {
    average: quizScores({ ...course, sittings: sittings.slice(0, -1) }),
    previous: quizScores({ ...course, sittings: sittings.slice(-2, -1) }),
  };
  const answers = [];
  forEachResponse(exam.responses, (row, column, { credit }) => {
    const featuresBy = (scores) =>
      [exam.itemSkills[column], range(skillCount)].flatMap((skills) => {
        const own = skills
          .map((skill) => scores[students[row] * skillCount + skill])
          .filter(({ length }) => length > 0);
        return own.length > 0 ? [mean(own.map(decayingAverage)) - 0.7, 0] : [0, 1];
      });
    const item = exam.itemSkills.map((_, other) => Number(other === column));
    const [average, previous] = [rules.average, rules.previous].map((scores) => [
      ...item,
      ...featuresBy(scores),
    ]);
    if (credit >= 0)
      answers.push({
        row,
        column,
        credit,
        average: average.slice(0, -2),
        previous: previous.slice(0, -2),
        pooled: average,
      });
  });
  return answers;
}

/** A rule gets its best chance: a logistic regression with an intercept for each item, fitted to the other students. */
function regression(answers, rule) {
  const weights = answers[0][rule].map(() => 0);
  for (const _ of range(1500)) {
    const slopes = weights.map((weight) => -0.1 * weight);
    for (const answer of answers) {
      const residual = answer.credit - sigmoid(dot(weights, answer[rule]));
      for (let at = 0; at < slopes.length; at++) slopes[at] += residual * answer[rule][at];
    }
    for (const at of weights.keys()) weights[at] += (8 * slopes[at]) / answers.length;
  }
  return (answer) => sigmoid(dot(weights, answer[rule]));
}

async function realCourse(name) {
  const folder = publicData("courses", name);
  if (!folder) return [];
  const { course } = (await prepareSnapshot({ files: (await readDatasetFolder(folder)).files, batches: [] }))
    .data;
  const { exam, students } = course.sittings.at(-1);
  const folds = assignFolds(
    seededRandom(name),
    students.map(() => 0),
    3,
  );
  const answers = lastAnswers(course);
  const losses = students.map(() => ({ model: 0, average: 0, previous: 0, pooled: 0 }));
  for (const fold of range(3)) {
    const rows = range(students.length).filter((row) => folds[row] !== fold);
    const shown = {
      students: rows.map((row) => students[row]),
      exam: { ...exam, studentCount: rows.length, responses: selectResponses(exam.responses, rows) },
    };
    const { chanceNow } = standingsAfterFit({ ...course, sittings: course.sittings.with(-1, shown) });
    const seen = answers.filter(({ row }) => folds[row] !== fold);
    const predictors = {
      model: ({ row, column }) => chanceNow(students[row], course.quizItems.at(-1)[column]),
      average: regression(seen, "average"),
      previous: regression(seen, "previous"),
      pooled: regression(seen, "pooled"),
    };
    for (const answer of answers.filter(({ row }) => folds[row] === fold)) {
      for (const [rule, predict] of Object.entries(predictors))
        losses[answer.row][rule] -=
          (Math.log(answer.credit ? predict(answer) : 1 - predict(answer)) * students.length) /
          answers.length;
    }
  }
  const rival = (rule) =>
    `${mean(losses.map((each) => each[rule])).toFixed(4)} (± ${standardError(losses.map((each) => each[rule] - each.model)).toFixed(4)})`;
  return [
    [
      name,
      mean(losses.map(({ model }) => model)).toFixed(4),
      rival("average"),
      rival("previous"),
      rival("pooled"),
    ],
  ];
}

async function real() {
  printTable(
    "Log-loss on the last quiz, hidden for a third of the students at a time (± the standard error of the difference)",
    ["Course", "Skillscope", "Decaying average", "Previous quiz", "Decaying averages of all skills"],
    [...(await realCourse("probability")), ...(await realCourse("pie"))],
  );
  const folder = publicData("courses", "probability");
  if (!folder) return;
  const { stdout } = timeCli("train", folder, "--method", "dina", "--json", "--store", scratch.path("dina"));
  console.log(`\nTwo-time DINA on probability: ${JSON.stringify(JSON.parse(stdout).release.fit)}`);
}

function speed() {
  const rows = [
    [90, 12],
    [900, 12],
    [90, 120],
  ].map(([students, quizzes]) => {
    const folder = scratch.path(`term-${students}-${quizzes}`);
    timeCli(
      "simulate",
      folder,
      "--students",
      `${students}`,
      "--quizzes",
      `${quizzes}`,
      "--skills",
      "15",
      "--skills-per-quiz",
      "4",
    );
    const { seconds, cpuSeconds } = timeCli("train", folder, "--store", scratch.path("store"));
    return [students, quizzes, seconds.toFixed(1), cpuSeconds.toFixed(1)];
  });
  printTable(
    "train, with 15 skills and 12 items a quiz",
    ["Students", "Quizzes", "Seconds", "CPU seconds"],
    rows,
  );
}

for (const [name, part] of Object.entries({ simulated, real, speed }))
  if ((process.argv[2] ?? name) === name) await part();
