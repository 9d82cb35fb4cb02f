import { readFileSync } from "node:fs";
import { responsesOfMarks, selectResponses } from "../../shared/contracts/response-writer.ts";
import { forEachResponse } from "../../shared/contracts/responses.ts";
import { contradictedSkills } from "../../shared/kinds/mastery/data/contradicted-labels.ts";
import { readExam } from "../../shared/kinds/mastery/data/dataset.ts";
import { isAnotherExam, mismatchOf, momentsOf } from "../../shared/kinds/mastery/data/exam-mismatch.ts";
import { drawStudents } from "../../shared/kinds/mastery/model/draw-students.ts";
import { masterySettings } from "../../shared/kinds/mastery/settings.ts";
import { drawClassroom } from "../../shared/kinds/mastery/simulation/classroom.ts";
import { seededRandom, shuffle } from "../../shared/numerics/random.ts";
import { mean, range } from "../../shared/numerics/statistics.ts";
import { printTable, publicData, quantile } from "./harness.ts";

// How often the two checks before training cry wolf, and how often they miss. A further argument gives other draws.
const SEED = process.argv[2] ?? "";
const REPEATS = 40;
const RULES = ["dina", "dino", "acdm", "gdina"];
const percent = (flags) => `${Math.round(100 * mean(flags.map(Number)))}%`;
const recipe = (repeat, more) => ({
  qMatrix: { itemCount: 20, skillCount: 4, maxSkills: 2 },
  rule: RULES[repeat % 4],
  slipAndGuess: [0.05, 0.25],
  correlation: 0.4,
  ...more,
});

/** The students of a large draw who meet a condition on their profiles. */
function studentsWhere(random, { truth, exam }, count, isWanted) {
  const { profiles, answers } = drawStudents(random, truth, 20 * count);
  const profileOf = (row) => profiles.subarray(row * exam.skillCount, (row + 1) * exam.skillCount);
  const rows = range(20 * count).filter((row) => isWanted(profileOf(row)));
  return selectResponses(responsesOfMarks(answers, exam.itemSkills.length), rows.slice(0, count));
}

const mastered = (profile) => profile.filter((state) => state > 0).length;

const SIMULATED = {
  "same exam": (random, own, _, n) => [own.exam.responses, studentsWhere(random, own, n, () => true)],
  "same exam, one skill taught in between": (random, own, m, n) => [
    studentsWhere(random, own, m, (profile) => profile[0] < 0),
    studentsWhere(random, own, n, (profile) => profile[0] > 0),
  ],
  "same exam, weak class then strong": (random, own, m, n) => [
    studentsWhere(random, own, m, (profile) => mastered(profile) <= 1),
    studentsWhere(random, own, n, (profile) => mastered(profile) >= 3),
  ],
  "same exam, then nobody lacks a skill": (random, own, _, n) => [
    own.exam.responses,
    studentsWhere(random, own, n, (profile) => mastered(profile) === 4),
  ],
  "another exam, with its first items on the same skills": (random, own, _, n, repeat) => [
    own.exam.responses,
    drawClassroom(random, recipe(repeat, { studentCount: n })).exam.responses,
  ],
  "another exam": (random, own, _, n, repeat) => {
    const { responses } = drawClassroom(random, recipe(repeat, { studentCount: n })).exam;
    return [own.exam.responses, selectResponses(responses, range(n), shuffle(random, range(20)))];
  },
};

function batchRow(title, [m, n], draw) {
  const found = range(REPEATS).map((repeat) => {
    const { groups, itemSkills } = draw(seededRandom(SEED, title, m, n, repeat), repeat);
    return mismatchOf(...groups.map((responses) => momentsOf(responses, itemSkills)), itemSkills);
  });
  const spread = (pick) =>
    [0.05, 0.5, 0.95].map((share) => quantile(found.map(pick), share).toFixed(2)).join(", ");
  return [
    title,
    `${m} + ${n}`,
    spread(({ cohesion }) => cohesion.size),
    spread(({ drift }) => drift.size),
    percent(found.map(isAnotherExam)),
  ];
}

const SIZES = [
  [30, 30],
  [60, 300],
  [300, 300],
];
const batchRows = Object.entries(SIMULATED).flatMap(([title, groupsOf]) =>
  SIZES.map(([m, n]) =>
    batchRow(title, [m, n], (random, repeat) => {
      const own = drawClassroom(random, recipe(repeat, { studentCount: m }));
      return { groups: groupsOf(random, own, m, n, repeat), itemSkills: own.exam.itemSkills };
    }),
  ),
);

async function publicExam(folder, responses = `${folder}/responses.csv`) {
  const file = (path) => ({ name: path, bytes: readFileSync(publicData(path)) });
  const tables = { qmatrix: file(`${folder}/qmatrix.csv`), responses: file(responses) };
  return (await readExam({ tables, batches: [], settings: masterySettings.parse({}) })).exam;
}

for (const name of publicData() ? ["ecpe", "fraction", "dtmr", "timss07"] : []) {
  const { responses, itemSkills, studentCount } = await publicExam(`exams/${name}`);
  const totals = range(studentCount).fill(0);
  forEachResponse(responses, (student, _, { credit }) => (totals[student] += Math.max(0, credit)));
  const split = (title, order, items = (_) => undefined) =>
    batchRow(`${name}, ${title}`, [60, 300], (random) => {
      const rows = order(shuffle(random, range(studentCount)), random);
      return {
        itemSkills,
        groups: [
          selectResponses(responses, rows.slice(0, 60)),
          selectResponses(responses, rows.slice(-300), items(random)),
        ],
      };
    });
  batchRows.push(
    split("at random", (rows) => rows),
    split("streamed", (rows, random) => {
      const keys = totals.map((total) => total + itemSkills.length * random());
      return rows.sort((a, b) => keys[a] - keys[b]);
    }),
    split(
      "columns shuffled",
      (rows) => rows,
      (random) => shuffle(random, range(itemSkills.length)),
    ),
  );
}
if (publicData()) {
  const [before, after] = await Promise.all(
    ["1 before", "2 after"].map((quiz) =>
      publicExam("courses/probability", `courses/probability/${quiz}/responses.csv`),
    ),
  );
  if (before.itemSkills.length === after.itemSkills.length)
    batchRows.push(
      batchRow("probability, before and after", [before.studentCount, after.studentCount], () => ({
        groups: [before.responses, after.responses],
        itemSkills: before.itemSkills,
      })),
    );
}
printTable(
  "Batches left out as another exam",
  ["Groups", "Students", "Cohesion (5%, median, 95%)", "Drift", "Left out"],
  batchRows,
);

const LABELS = {
  right: {},
  "10% wrong": { rater: { falseMastered: 0.1, falseNotMastered: 0.1 } },
  "20% wrong": { rater: { falseMastered: 0.2, falseNotMastered: 0.2 } },
  "right, on an easy exam": { guess: [0.4, 0.6] },
  "right, in a strong class": { masteryShare: [0.85, 0.95] },
  "from before the lesson": { masteryShare: [0.85, 0.95], rater: { falseNotMastered: 0.75 } },
  swapped: { rater: { falseMastered: 1, falseNotMastered: 1 } },
};
printTable(
  "Skills whose labels are set aside",
  ["Labels", "12 labelled", "30", "100"],
  Object.entries(LABELS).map(([title, more]) => [
    title,
    ...[12, 30, 100].map((labelled) =>
      percent(
        range(REPEATS).map((repeat) => {
          const { exam } = drawClassroom(
            seededRandom(SEED, title, labelled, repeat),
            recipe(repeat, { studentCount: labelled, labelled, ...more }),
          );
          return contradictedSkills(exam).length / exam.skillCount;
        }),
      ),
    ),
  ]),
);
