import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { responsesOfMarks } from "../../shared/contracts/response-writer.ts";
import { rightOrWrong } from "../../shared/contracts/responses.ts";
import { readLabels } from "../../shared/kinds/mastery/data/labels.ts";
import { readQMatrix } from "../../shared/kinds/mastery/data/qmatrix-file.ts";
import { runDiagnoses } from "../../shared/kinds/mastery/model/diagnosis.ts";
import { drawStudents } from "../../shared/kinds/mastery/model/draw-students.ts";
import { drawClassroom } from "../../shared/kinds/mastery/simulation/classroom.ts";
import { pairsQMatrix } from "../../shared/kinds/mastery/simulation/qmatrix.ts";
import { openSession } from "../../shared/network/session.ts";
import { seededRandom } from "../../shared/numerics/random.ts";
import { readResponses } from "../../shared/tables/responses.ts";
import { readTable } from "../../shared/tables/table.ts";

// What the tests and benchmarks of the trained classifiers share.

export const fitOptions = (...seed) => ({ random: seededRandom(...seed), engine: "onnx", monotone: false });

export const withoutLabels = (exam) => ({ ...exam, labels: exam.labels.map(() => 0) });

export async function diagnose({ graph, responseModel }, answers) {
  const session = await openSession(graph);
  try {
    return await runDiagnoses(
      session,
      responsesOfMarks(answers, responseModel.itemSkills.length),
      responseModel.skillCount,
    );
  } finally {
    await session.close();
  }
}

/** The shares of whole profiles (PAR) and of single skills (AAR) that match. Positive means mastered. */
export function agreement(found, truth, skillCount) {
  const students = truth.length / skillCount;
  let [whole, single] = [0, 0];
  for (let first = 0; first < truth.length; first += skillCount) {
    let right = 0;
    for (let cell = first; cell < first + skillCount; cell++)
      right += Number(found[cell] > 0 === truth[cell] > 0);
    whole += Number(right === skillCount);
    single += right;
  }
  return { par: whole / students, aar: single / truth.length };
}

export async function accuracy(fit, { answers, profiles }) {
  return agreement((await diagnose(fit, answers)).profile, profiles, fit.responseModel.skillCount);
}

/** A simulated class, and new students of the same model. */
export function simulatedCase(recipe, newStudents, ...seed) {
  const random = seededRandom("case", ...seed);
  const { exam, truth } = drawClassroom(random, recipe);
  return { exam, truth, unseen: drawStudents(random, truth, newStudents, recipe.missing) };
}

const paperCell = (slipAndGuess, labelled, wrongProfile) => ({
  qMatrix: pairsQMatrix(),
  rule: "dina",
  correlation: 0,
  slipAndGuess,
  studentCount: labelled,
  labelled,
  rater: { wrongProfile },
});

/** The two conditions whose figures Yoon, Gweon & Yoo (2024) give in their text. */
export const MEDIUM_ITEMS = paperCell([0.1, 0.2], 100, 0.4);
export const GOOD_ITEMS = paperCell([0, 0.1], 150, 0.5);

/** 100 model-labelled ECPE students, and the other 2,822 with the calls of the reference fit. */
export async function ecpeClass(dataFolder) {
  const file = (path) => ({ name: basename(path), bytes: readFileSync(join(dataFolder, path)) });
  const { items, skills, itemSkills } = await readQMatrix(file("exams/ecpe-class/qmatrix.csv"));
  const { ids, responses } = await readResponses(file("exams/ecpe-class/responses.csv"), { items });
  const { labels } = await readLabels(file("exams/ecpe-class/labels.csv"), { ids, skills });
  const others = await readResponses(file("exams/ecpe-class.new.csv"), { items });
  const { rows } = await readTable(file("reference/ecpe/reference-mastery.csv"));
  const reference = new Map(
    rows.map(([id, ...mastery]) => [id, mastery.map((value) => Number(value) - 0.5)]),
  );
  return {
    exam: {
      skillCount: skills.length,
      itemSkills,
      studentCount: ids.length,
      responses,
      answers: rightOrWrong(responses),
      labels,
    },
    unseen: {
      answers: rightOrWrong(others.responses),
      profiles: [...others.ids].flatMap((id) => reference.get(id)),
    },
  };
}

/** x W + b in double precision, from weights by name, for checking an export by hand. */
export function layerByHand(weights, name, x, connected = () => true) {
  const [kernel, bias] = [weights[`${name}.kernel`], weights[`${name}.bias`]];
  return Array.from(bias, (start, unit) =>
    x.reduce(
      (total, value, at) => total + (connected(at, unit) ? value * kernel[at * bias.length + unit] : 0),
      start,
    ),
  );
}

/** Each row's answers less the mean answer to that item among `training`, with no answer left at 0. */
export function centredByHand(answers, training, itemCount) {
  const means = Array.from({ length: itemCount }, (_, item) => {
    const given = training.filter((answer, cell) => cell % itemCount === item && answer !== 0);
    return given.reduce((total, answer) => total + answer, 0) / given.length;
  });
  return Array.from({ length: answers.length / itemCount }, (_, row) =>
    means.map((mean, item) => answers[row * itemCount + item] && answers[row * itemCount + item] - mean),
  );
}
