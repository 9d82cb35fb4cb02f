import { answersOf } from "../../../shared/adaptive-testing/records.ts";
import { responsesOfMarks } from "../../../shared/contracts/response-writer.ts";
import { methodNamed } from "../../../shared/kinds/mastery/methods/methods.ts";
import { masterySettings } from "../../../shared/kinds/mastery/settings.ts";
import { openModel } from "../../../shared/network/session.ts";
import { seededRandom } from "../../../shared/numerics/random.ts";
import { range } from "../../../shared/numerics/statistics.ts";

/** A graph and its response model as a release would hold them. Item `I7` has the key `secret7`. */
export function openMastery({ graph, responseModel, readsCredit }, settings = {}) {
  const skills = range(responseModel.skillCount).map((skill) => `skill ${skill}`);
  const items = responseModel.itemSkills.map((_, item) => ({ name: `I${item}`, key: `secret${item}` }));
  const card = {
    ...{
      items,
      skills,
      allSkills: skills,
      unusedItems: [],
      inputs: {},
      outputs: {},
      responseModel,
      readsCredit,
    },
    settings: masterySettings.parse(settings),
  };
  return openModel({ graphs: { model: graph }, card });
}

export function fitMethod(method, exam, seed) {
  return methodNamed(method).fit(exam, {
    random: seededRandom(seed, method),
    engine: "onnx",
    monotone: false,
  });
}

export function recordsOf(answers, itemCount) {
  const responses = responsesOfMarks(answers, itemCount);
  return range(responses.studentCount).map((student) => answersOf(responses, student));
}
