import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ResponseWriter } from "../../shared/contracts/response-writer.ts";
import { forEachResponse } from "../../shared/contracts/responses.ts";
import { readExam } from "../../shared/kinds/mastery/data/dataset.ts";
import { selectStudents } from "../../shared/kinds/mastery/data/exam.ts";
import { methodNamed } from "../../shared/kinds/mastery/methods/methods.ts";
import { diagnoseWith } from "../../shared/kinds/mastery/model/run-graph.ts";
import { masterySettings } from "../../shared/kinds/mastery/settings.ts";
import { seededRandom, shuffle } from "../../shared/numerics/random.ts";
import { mean, range } from "../../shared/numerics/statistics.ts";
import { fitPlainRasch } from "./rasch.ts";

const [TRAINED_ON, MAX_NEW] = [30, 600];

export async function realExam(folder) {
  const file = (name) => [name, { name, bytes: readFileSync(join(folder, `${name}.csv`)) }];
  const tables = Object.fromEntries(["qmatrix", "responses"].map(file));
  return (await readExam({ tables, batches: [], settings: masterySettings.parse({}), alwaysHoldOut: false }))
    .exam;
}

/** Each student's [item, share], without the blanks. */
function answerLists(responses) {
  const lists = range(responses.studentCount).map(() => []);
  forEachResponse(
    responses,
    (student, item, { credit }) => credit >= 0 && lists[student].push([item, credit]),
  );
  return lists;
}

/** Trains on 30 students, and gives the others' answers and a way to diagnose any of them. */
async function trainedOnSample(exam, method, ...seed) {
  const order = shuffle(seededRandom("sample", ...seed), range(exam.studentCount));
  const [sample, others] = [order.slice(0, TRAINED_ON), order.slice(TRAINED_ON, TRAINED_ON + MAX_NEW)].map(
    (some) => selectStudents(exam, some),
  );
  const fit = await methodNamed(method).fit(sample, {
    random: seededRandom("fit", ...seed),
    engine: "onnx",
    monotone: false,
  });
  const diagnose = (lists) => {
    const writer = new ResponseWriter(exam.itemSkills.length, lists.length);
    for (const list of lists) {
      for (const [item, share] of list) writer.add(item, share);
      writer.endStudent();
    }
    return diagnoseWith(fit.graph, writer.finish(), exam.skillCount, {
      readsCredit: true,
      keep: ["chances"],
    });
  };
  return { fit, diagnose, sample: answerLists(sample.responses), others: answerLists(others.responses) };
}

/** Log-loss on a hidden quarter of each new student's answers: the method's, and a plain Rasch model's. */
export async function hiddenAnswerLoss(exam, method, ...seed) {
  const { fit, diagnose, sample, others } = await trainedOnSample(exam, method, ...seed);
  const random = seededRandom("hidden", ...seed);
  const hidden = others.map((list) => shuffle(random, list).splice(0, Math.round(list.length / 4)));
  const itemCount = exam.itemSkills.length;
  const { chances } = await diagnose(others);
  const byRasch = others.map(fitPlainRasch(sample, itemCount));
  const loss = (chanceOf) =>
    mean(
      hidden.flatMap((list, student) =>
        list.map(
          ([item, y]) =>
            -y * Math.log(chanceOf(student, item)) - (1 - y) * Math.log(1 - chanceOf(student, item)),
        ),
      ),
    );
  return {
    fit: fit.fit,
    own: loss((student, item) => chances[student * itemCount + item]),
    rasch: loss((student, item) => byRasch[student][item]),
  };
}

/** Where odd and even items both give a call at 0.9 or 0.1: how often they disagree, and how often they may. */
export async function contradictions(exam, ...seed) {
  const { diagnose, others } = await trainedOnSample(exam, "bayes", ...seed);
  const half = async (side) =>
    (await diagnose(others.map((list) => list.filter(([item]) => item % 2 === side)))).mastery;
  const [odd, even] = [await half(0), await half(1)];
  const sure = range(odd.length).filter(
    (cell) => Math.min(Math.abs(odd[cell] - 0.5), Math.abs(even[cell] - 0.5)) >= 0.4,
  );
  const doubt = (chance) => Math.min(chance, 1 - chance);
  return {
    calls: sure.length,
    found: sure.filter((cell) => odd[cell] > 0.5 !== even[cell] > 0.5).length,
    allowed: sure.reduce((total, cell) => total + doubt(odd[cell]) + doubt(even[cell]), 0),
  };
}
