import type { CueGroup } from "./verbs.ts";

/** Forms of question that count wherever they stand. Model-written like the verbs, and fitted to nothing. */
export const FORMS: readonly CueGroup[] = [
  // Asking for a fact.
  {
    odds: [2.8, 0.7, 0, 0, 0, 0],
    phrases: `who is|was|were|wrote|invented|discovered|founded|said|painted|led|won|developed|proposed,
      when did|was|were, where is|was|are|were|did, what|which year|date|century|country|city, stand|stands for,
      what|which .. called|named, known as, definition of, what|which term, true or false, from memory,
      full form, the name|capital|symbol|unit|abbreviation|acronym of|for`,
  },
  { odds: [1.5, 0.8, 0.3, 0.2, 0, 0], phrases: "what is|are|was|were, what's, which of the|these" },
  { odds: [1.2, 0, 1.2, 0, 0, 0], phrases: "how many|much|long|far|fast|old" },

  // Asking for a meaning or a reason.
  {
    odds: [0.3, 2.8, 0, 0.3, 0, 0],
    phrases: `your own words, own words, main|central idea|point|message, meant by, what does|do|did .. mean, meaning of,
      simple|plain terms|words|language, what do you understand, best describes|explains|summarizes|illustrates`,
  },
  {
    odds: [0.2, 1.6, 0.2, 1.1, 0.3, 0],
    phrases: "why is|are|do|does|did|was|were|would|might|can, how does|do|did|is|are",
  },
  {
    odds: [0.4, 1.0, 0.2, 0.4, 0.1, 0],
    phrases: `purpose|role|importance|significance|concept|idea of, an example of, briefly, how .. work|works,
      what happens`,
  },
  {
    odds: [0.2, 1.6, 0, 1.9, 0.3, 0],
    phrases: "difference|differences|distinction between, differ|differs, different from, similar to",
  },

  // Setting a case to work on.
  {
    odds: [0, 0.4, 2.8, 0.4, 0.3, 0.7],
    phrases: `how would|could|can|do|might|will you use|apply|solve|calculate|compute|implement|show|demonstrate|find,
      how .. be used|applied|calculated|solved, what|which .. would you use|apply,
      what should .. do, what would you do`,
  },
  {
    odds: [0, 0.2, 1.4, 0.4, 0.4, 1.0],
    phrases: "how would|could|can|might|will you, how you would, how to",
  },
  {
    odds: [0, 0.1, 0.9, 0.4, 0.2, 0.3],
    phrases: `given a|an|the|that|this, suppose, using, step by step, your work|working, the value|output of,
      to solve|calculate|compute|find, real world|life, scenario, situation`,
  },
  { odds: [0, 1.0, 1.4, 1.1, 0.1, 1.1], phrases: "what would|will|might happen|result|change, what if" },
  // Every number is the word "0", and two in a sentence are usually the data of a calculation.
  { odds: [0, 0, 1.0, 0.2, 0.1, 0.1], phrases: "0 .. 0" },

  // Asking how parts relate.
  {
    odds: [0, 0.6, 0, 2.3, 0.5, 0],
    phrases: `relationship|relationships|relation|connection|link between|among, similarities, in common,
      what|which evidence|assumption|assumptions|inference|inferences|conclusion|conclusions|motive|motives,
      what .. infer|deduce|conclude|inferred, underlying, root cause, most likely cause|explanation|reason,
      how .. compare|compares|relate|relates|related, cause and effect, fact|facts .. opinion|opinions`,
  },
  {
    odds: [0, 0.4, 0, 1.0, 0.5, 0],
    phrases: `how .. affect|affects|influence|influences|impact|impacts|contribute|contributes, factors, patterns,
      trends, impact|effect|effects|influence of, implications, analysis, comparison, theme, versus, vs`,
  },
  {
    odds: [0, 0.5, 0, 1.4, 1.4, 0],
    phrases: `advantages .. disadvantages, strengths .. weaknesses|limitations, pros .. cons, trade off|offs,
      tradeoff|tradeoffs, benefits .. drawbacks|risks|limitations|costs`,
  },

  // Asking for a judgement.
  {
    odds: [0, 0.2, 0, 0.6, 3.0, 0.4],
    phrases: `do|would you agree|recommend|prefer|support|believe, agree or disagree, your opinion|view|judgment,
      to what extent, how effective|successful|convincing|valid|reliable|well|useful|credible|important,
      which|what .. better|best|preferable, which|what .. more|most effective|appropriate|suitable|important|convincing,
      why or why not, is|was it .. right|fair|ethical|justified|wise|better|good, good or bad, right or wrong,
      what|which .. would you choose|select|recommend|prefer`,
  },
  {
    odds: [0, 0.5, 0, 0.7, 1.7, 0.3],
    phrases: "do you think|feel, what criteria, your choice|decision|position",
  },
  {
    odds: [0, 0, 0, 0.4, 1.1, 0.1],
    phrases: `effectiveness, validity, credibility, merits, suitability, appropriateness, justified, worth, ethical,
      whether, should, criteria, recommendation, evaluation, convincing, adequate`,
  },

  // Asking for something new.
  {
    odds: [0, 0, 0.4, 0, 0.2, 1.6],
    phrases: `a|an new|novel|original|innovative|alternative|unique, your own, from scratch, new ways|uses|ideas,
      how .. be improved|redesigned`,
  },
];
