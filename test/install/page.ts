// Compiled by .ci/install against the installed package. test/browser/library.browser.ts runs such code.
import { bloom, load } from "skillscope";

export async function firstResult(files: FileList, answers: File): Promise<number | string | null> {
  const model = await load(files);
  if (model.kind === "grades") return (await model.grade(answers)).students[0].grade;
  if (model.kind === "mastery") return (await model.diagnose(answers)).students[0].mastery[0];
  return (await bloom(["Name a moon."])).questions[0].level;
}
