/**
 * What a question tells the student to do, after the processes of Anderson & Krathwohl (2001). These count
 * in full only where they give a command: "Design a trial", but not "the design of the trial".
 * Model-written for this project from the taxonomy's definitions, and fitted to no public set of questions.
 */
export const VERBS: readonly PhraseGroup[] = [
  // Remember: recognizing and recalling.
  {
    odds: [3.4, 0.8, 0.3, 0.3, 0.3, 0.3],
    phrases: `define, list, name, state, recall, recite, label, memorize, enumerate, quote, repeat, spell,
      reproduce, remember, mention, retrieve, recognize, match, fill in, write down, cite, duplicate,
      give|write|provide the|a definition|name|names|date|formula|symbol, complete the sentence|statement`,
  },
  {
    odds: [2.0, 1.0, 0.3, 0.8, 0.2, 0],
    phrases: "identify, locate, tell, underline, circle, point to, indicate, record, tabulate, specify",
  },
  { odds: [0.9, 0.4, 0.4, 0.3, 0.7, 0], phrases: "select, choose, pick" },
  { odds: [1.4, 0.9, 0.4, 0.2, 0.2, 0.2], phrases: "give" },
  // Question words belong here because they too ask nothing in mid-sentence.
  { odds: [1.0, 0.4, 0.2, 0.3, 0.1, 0], phrases: "what, which, who, whom, whose, when, where" },
  { odds: [0, 0.9, 0.3, 0.7, 0.3, 0.2], phrases: "why, how" },

  // Understand: interpreting, exemplifying, classifying, summarizing, inferring and explaining.
  {
    odds: [0.2, 3.4, 0.4, 0.6, 0.4, 0.3],
    phrases: `summarize, paraphrase, restate, rephrase, reword, retell, translate, clarify, exemplify, sum up,
      give|provide|write a summary|overview|explanation,
      give|provide|offer|cite an|one|two|three|some example|examples, give|provide examples`,
  },
  { odds: [0.2, 2.7, 0.6, 0.9, 0.6, 0.3], phrases: "explain, elaborate, account for" },
  { odds: [1.2, 2.3, 0.5, 0.6, 0.4, 0.3], phrases: "describe, outline, report, characterize" },
  { odds: [0, 2.0, 0.3, 1.3, 1.1, 0.2], phrases: "discuss, comment on, review" },
  { odds: [0, 2.2, 1.0, 1.1, 0.6, 0], phrases: "interpret, express, generalize, extrapolate, rewrite" },
  { odds: [0.2, 1.8, 0.9, 1.8, 0, 0], phrases: "classify, group, sort, infer, relate, associate" },
  { odds: [0, 1.6, 1.9, 0.4, 0, 0.4], phrases: "illustrate, convert, estimate, represent" },
  { odds: [0, 1.5, 1.6, 0.9, 0.7, 1.0], phrases: "predict, forecast" },

  // Apply: executing and implementing.
  {
    odds: [0, 0.3, 3.5, 0.6, 0.5, 0.5],
    phrases: `apply, calculate, compute, solve, simplify, execute, carry out, work out, multiply, subtract,
      factorize, operate, employ, utilize, dramatize, practice, manipulate, install, configure, make use of,
      evaluate the|this|each integral|expression|expressions|limit|sum|derivative|determinant|function|polynomial,
      differentiate|integrate the|this function|expression|polynomial, differentiate|integrate .. with respect to`,
  },
  {
    odds: [0, 0.7, 2.7, 0.5, 0.3, 0.7],
    phrases: `demonstrate, use, implement, show, perform, measure, plot, graph, simulate, schedule, administer,
      balance, run, conduct, model, complete, round, trace, walk through, interview`,
  },
  {
    odds: [0.5, 0.3, 1.9, 0.9, 0.6, 0],
    phrases: "find, determine, obtain, count, add, divide, factor, expand, substitute",
  },
  { odds: [0.6, 0.8, 1.8, 0.4, 0, 1.0], phrases: "draw, sketch" },
  { odds: [0, 0, 2.0, 1.3, 0.7, 0.8], phrases: "derive, prove, verify" },
  { odds: [0, 0, 1.8, 0.2, 0.2, 1.7], phrases: "modify, prepare, change, adapt, extend, transform" },
  {
    odds: [0, 0, 2.3, 0, 0, 1.7],
    phrases: "write a|an|the .. program|function|query|script|code|method|equation|expression|loop",
  },

  // Analyze: differentiating, organizing and attributing.
  {
    odds: [0, 0.6, 0.3, 3.6, 1.0, 0.4],
    phrases: `analyze, dissect, deconstruct, break down, break .. down, decompose, examine, investigate, inspect,
      scrutinize, diagnose, debug, troubleshoot, deduce, detect, correlate, subdivide, probe,
      identify|find|locate|spot .. assumption|assumptions|error|errors|flaw|flaws|bug|bias|fallacy|motive,
      identify .. pattern|patterns|trend|trends|relationship|relationships|cause|causes`,
  },
  {
    odds: [0, 1.3, 0.2, 3.2, 1.0, 0.2],
    phrases: "compare, contrast, differentiate, distinguish, discriminate",
  },
  {
    odds: [0, 0.8, 0.6, 2.2, 0.3, 0.7],
    phrases: "categorize, separate, organize, diagram, attribute, explore, point out, connect, survey, map",
  },
  { odds: [1.0, 0.8, 0.8, 1.2, 0.3, 0.6], phrases: "arrange, order, sequence" },

  // Evaluate: checking and critiquing.
  {
    odds: [0, 0.2, 0.2, 0.9, 3.8, 0.6],
    phrases: `evaluate, assess, judge, critique, criticize, appraise, justify, defend, argue, debate, weigh,
      refute, rebut, dispute, critically, take a position|stand|side, make a|the case,
      give|state|express|share your opinion|view|verdict|position|judgment|assessment`,
  },
  {
    odds: [0, 0.2, 0.4, 1.0, 2.7, 0.8],
    phrases: `recommend, rate, rank, prioritize, decide, conclude, validate, grade, convince, persuade, support,
      advise, reflect on, determine whether|which|if`,
  },
  { odds: [0, 0, 0.9, 0.9, 1.1, 0], phrases: "test, check" },

  // Create: generating, planning and producing.
  {
    odds: [0, 0.1, 0.8, 0.3, 0.4, 3.8],
    phrases: `create, design, invent, devise, compose, formulate, propose, develop, originate, redesign,
      synthesize, hypothesize, conceive, brainstorm, come up with, think up, make up, reimagine, author`,
  },
  {
    odds: [0, 0.1, 1.4, 0.3, 0.2, 2.8],
    phrases: "construct, build, plan, generate, produce, draft, assemble, craft, compile, put together",
  },
  {
    odds: [0, 0.2, 0.6, 0.5, 0.9, 2.2],
    phrases: `suggest, revise, improve, combine, integrate, reorganize, rearrange, reconstruct, speculate,
      theorize, incorporate`,
  },
  {
    odds: [0, 0.3, 0.6, 0.2, 0.5, 3.0],
    phrases: `write .. story|poem|song|play|ending|proposal|speech|letter|dialogue|advertisement|article|plan,
      rewrite .. ending|perspective|viewpoint`,
  },
  { odds: [0.2, 0.3, 1.1, 0, 0.2, 1.3], phrases: "write, make, set up" },
  { odds: [0, 0, 0.9, 0.3, 0.3, 1.1], phrases: "imagine, pretend" },
];

/**
 * Log odds added to levels 1 to 6. A demanding question often contains an easy task too, but an easy one
 * seldom contains a demanding task, so a cue lends a little to the levels above its own.
 */
export type Odds = readonly [number, number, number, number, number, number];

/**
 * Phrases that point to the same levels. Phrases are separated by commas; in a phrase, `a|b` is either
 * word and `..` is a gap of up to ten words within the sentence. Spelling is American.
 */
export interface PhraseGroup {
  readonly odds: Odds;
  readonly phrases: string;
}
