import { answerMarker } from "../../../adaptive-testing/answers.ts";
import { type AdaptiveTest, takeStep } from "../../../adaptive-testing/step.ts";
import type { OpenModel } from "../../../contracts/model.ts";
import { remembered } from "../../../contracts/remembered.ts";
import { responsesOfMarks } from "../../../contracts/response-writer.ts";
import { UNANSWERED, WRONG } from "../../../contracts/responses.ts";
import type { Step, StepRequest } from "../../../contracts/steps.ts";
import type { MasteryCard } from "../card.ts";
import { diagnoseClass, studentAt } from "../class-diagnosis.ts";
import type { StudentDiagnosis } from "../model/diagnosis.ts";
import { masteryExaminer } from "./examiner.ts";
import { testLimits } from "./settings.ts";

export const masteryTest = remembered((model: OpenModel<MasteryCard>): AdaptiveTest<StudentDiagnosis> => {
  const { items, unusedItems, skills, allSkills, responseModel, settings } = model.card;
  const mark = answerMarker([...items, ...unusedItems], settings.unanswered === "wrong" ? WRONG : UNANSWERED);
  // A step can need the diagnosis twice: to decide on stopping, and then to choose or as the result.
  const diagnose = remembered((marks: Int8Array) =>
    diagnoseClass(model, { ids: [""] }, responsesOfMarks(marks, items.length)),
  );
  return {
    items,
    // As in `diagnose`, an answer to an item that the model leaves out is accepted and tells nothing.
    mark: (answers) => mark(answers).filter(({ item }) => item < items.length),
    examine: masteryExaminer(responseModel, testLimits(settings, responseModel.skillCount), diagnose),
    result: async (id, marks) => ({ ...studentAt(await diagnose(marks), 0), id }),
    detail: (answers) => ({
      skills: [...allSkills],
      items: answers.map(({ item }) => ({
        name: items[item].name,
        text: items[item].text,
        skills: responseModel.itemSkills[item].map((skill) => allSkills.indexOf(skills[skill])),
      })),
      answers: answers.map(({ mark }) => (mark === UNANSWERED ? null : mark === WRONG ? 0 : 1)),
    }),
  };
});

export function nextMasteryStep(
  model: OpenModel<MasteryCard>,
  request: StepRequest,
): Promise<Step<StudentDiagnosis>> {
  return takeStep(masteryTest(model), request);
}
