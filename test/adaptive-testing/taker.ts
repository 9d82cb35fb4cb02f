/** Takes a whole test. `answer` gives the fields of the answer to each step. */
export async function takeTest(next, answer, seed?) {
  const answers = [];
  const steps = [];
  for (;;) {
    const step = await next({ answers, seed });
    steps.push(step);
    if (step.done) return { ...step, answers, steps, asked: answers.map(({ item }) => item) };
    answers.push({ item: step.item, ...answer(step, answers.length) });
  }
}

export const always = (score) => () => ({ score });
