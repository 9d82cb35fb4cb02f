import type { Model } from "../../contracts/model.ts";
import type { Responses } from "../../contracts/responses.ts";
import type { Trainer } from "../../contracts/trainer.ts";
import { seededRandom } from "../../numerics/random.ts";
import { range } from "../../numerics/statistics.ts";
import type { MasteryCard } from "./card.ts";
import { trustedLabels } from "./data/contradicted-labels.ts";
import { readExam } from "./data/dataset.ts";
import { binaryExam, labelledStudents } from "./data/exam.ts";
import type { UsableExam } from "./data/usable.ts";
import {
  type HeldOutData,
  JUDGING,
  NO_SPLIT,
  scoreFold,
  splitStudents,
  trainingPart,
} from "./methods/held-out.ts";
import { chooseLineup, needsLabels } from "./methods/lineup.ts";
import type { MethodFit } from "./methods/method.ts";
import { methodNamed } from "./methods/methods.ts";
import { checkPaperSettings } from "./methods/paper-settings.ts";
import { type Augmented, augmentFromLabels } from "./methods/sdcm-da/augment.ts";
import { vetoReversedModel } from "./methods/veto.ts";
import { type Diagnoses, runDiagnoses } from "./model/diagnosis.ts";
import { type MasterySettings, masterySettings } from "./settings.ts";

export interface MasteryData extends HeldOutData {
  readonly names: UsableExam["names"];
  readonly groups?: UsableExam["groups"];
  readonly settings: MasterySettings;
  /** SDCM-DA's rows by the fold that they leave out, or null for none. */
  readonly augmented: ReadonlyMap<number | null, Augmented>;
}

interface MasteryModel extends Model<MasteryCard> {
  readonly methodFit: MethodFit;
}

const GRAPH: Pick<MasteryCard, "inputs" | "outputs"> = {
  inputs: { answers: "float32 [students, items]: 1 right, -1 wrong, 0 unanswered, in the order of `items`" },
  outputs: {
    mastery: "float32 [students, skills]: the probability of mastery, in the order of `skills`",
    profile: "float32 [students, skills]: the most likely whole profile, as 0 and 1",
    confidence: "float32 [students]: the probability of that profile",
  },
};

const GRADED_GRAPH: typeof GRAPH = {
  ...GRAPH,
  inputs: {
    answers:
      "float32 [students, items]: 1 right, -1 wrong, 0 not given, -2 skipped, or between 0 and 1 the share of the points, in the order of `items`",
  },
};

export const masteryTrainer: Trainer<MasterySettings, MasteryData, MasteryModel> = {
  settings: masterySettings,

  async prepare(input) {
    const { settings } = input;
    const { exam: given, ids, groups, names, screening, ...read } = await readExam(input);
    const { exam, notices: setAside } = needsLabels(given, settings)
      ? { exam: given, notices: [] }
      : trustedLabels(given, names.skills);
    const notices = [...read.notices, ...setAside];
    const { methods, baselines, skipped, criterion } = chooseLineup(exam, settings);
    const unused = checkPaperSettings(settings, exam, methods);
    const compares = methods.length > 1 || input.alwaysHoldOut;
    const split = compares
      ? splitStudents(seededRandom(settings.seed, "folds"), exam, ids, criterion, input.alwaysHoldOut)
      : NO_SPLIT;
    // Augmenting comes after the split, so that no held-out student's answers shape the rows.
    const parts = methods.some((name) => methodNamed(name).augments) ? [null, ...range(split.folds)] : [];
    const augmented = new Map(
      parts.map((fold) => [
        fold,
        augmentFromLabels(
          binaryExam(trainingPart(exam, split, fold)),
          seededRandom(settings.seed, "augment", fold),
          settings.augmentedRows,
        ),
      ]),
    );
    return {
      data: { exam, ids, groups, names, settings, split, criterion, augmented },
      methods,
      baselines,
      skipped,
      notices: [...notices, ...unused],
      ...screening,
      folds: split.folds,
      ...JUDGING[criterion],
      size: {
        students: exam.studentCount,
        labelled: labelledStudents(exam).length,
        items: names.items.length,
        skills: exam.skillCount,
      },
    };
  },

  async fit({ exam, names, settings, split, augmented }, { method: name, fold }) {
    const method = methodNamed(name);
    const { seed, engine, monotone, masteryLevel, unanswered } = settings;
    const thorough = fold === null && settings.methods !== undefined;
    const options = {
      random: seededRandom(seed, name, fold),
      engine,
      monotone,
      thorough,
      masteryLevel,
      unanswered,
    };
    const rows = method.augments ? augmented.get(fold) : undefined;
    const methodFit = await method.fit(trainingPart(exam, split, fold), options, rows);
    const { readsCredit, skipWeight, masteryLevels, responseModel } = methodFit;
    const card = {
      ...names,
      ...(readsCredit ? GRADED_GRAPH : GRAPH),
      readsCredit,
      skipWeight,
      masteryLevels,
      responseModel,
      settings,
    };
    return { graphs: { model: methodFit.graph }, card, methodFit };
  },

  score: (model, data, fold) => scoreFold(model, data, fold),

  async review({ sessions }, { exam, ids, groups, names, settings }, { methodFit }) {
    const diagnose = (responses: Responses): Promise<Diagnoses> =>
      runDiagnoses(sessions.model, responses, exam.skillCount, methodFit);
    const diagnoses = await diagnose(exam.responses);
    if (diagnoses.mastery.some(Number.isNaN))
      throw new Error("The exported model gave a mastery that is not a number");
    await vetoReversedModel(exam, names.skills, diagnose);
    const { checkModel } = await import("./checks/review.ts");
    return checkModel({
      exam: binaryExam(exam),
      responses: exam.responses,
      ids,
      groups,
      diagnoses,
      fit: methodFit,
      skills: names.skills,
      thorough: settings.methods !== undefined,
      items: names.items.map(({ name }) => name),
      random: seededRandom(settings.seed, "checks"),
    });
  },
};
