import type { PhraseGroup } from "./verbs.ts";

/** Forms of question that count wherever they stand. Model-written like the verbs. */
export const FORMS: readonly PhraseGroup[] = [
  // Asking for a fact.
  {
    odds: [2.8, 0.7, 0, 0, 0, 0],
    phrases: `who is|was|were|wrote|invented|discovered|founded|said|painted|led|won|developed|proposed,
      when did|was|were, where is|was|are|were|did, what|which year|date|century|country|city, stand|stands for,
      what|which .. called|named, known as, definition of, what|which term, true or false, from memory,
      full form, the name|capital|symbol|unit|abbreviation|acronym of|for`,
  },
  { odds: [1.5, 0.8, 0.3, 0.2, 0, 0], phrases: "what is|are|was|were, what's" },
  { odds: [1.1, 0.8, 0.4, 0.3, 0, 0], phrases: "which of the|these" },
  { odds: [1.2, 0, 1.2, 0, 0, 0], phrases: "how many|much|long|far|fast|old" },

  // Asking for a meaning or a reason.
  {
    odds: [0.3, 2.8, 0, 0.3, 0, 0],
    phrases: `your own words, own words, main|central idea|point|message, meant by, what does|do|did .. mean, meaning of,
      simple|plain terms|words|language, what do you understand, nearly means, closest in meaning,
      best|correctly|accurately describes|explains|summarizes|illustrates|represents|shows|expresses|demonstrates,
      which|what .. best describes|explains|summarizes|illustrates|represents|shows|expresses|demonstrates|describe|explain,
      which|what .. best description|summary|example|definition|paraphrase, which .. an example of`,
  },
  {
    odds: [0.5, 1.7, 0.3, 0.6, 0, 0],
    phrases: `what causes|caused|makes, which statement|statements, main|primary reason|purpose|function|role|advantage,
      what .. function|purpose|role of, what does|do .. represent|show|indicate|tell,
      which .. illustrates|shows|represents|explains|describes|demonstrates, classified as`,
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
  {
    odds: [0, 0.5, 1.9, 0.7, 0.5, 0],
    phrases: `what|which .. should|must .. take|use|choose|run|give|perform|make, which|what action|intervention,
      priority action|intervention, next step, which|what .. best way|method|tool, first thing, what do you do,
      which|what .. would .. use|need, which|what .. could .. use|add|do, what could|can .. do,
      uses|use .. correctly, is|are .. correctly, meets|meet|satisfies|satisfy .. need|requirement|requirements,
      what will|would .. print|return|output, what does .. print|return|output`,
  },
  { odds: [0, 0.9, 1.1, 0.7, 0, 0], phrases: "most|least likely, most probably, what|which .. will|would" },

  // Asking how parts relate.
  {
    odds: [0, 0.6, 0, 2.3, 0.5, 0],
    phrases: `relationship|relationships|relation|connection|link between|among, similarities, in common,
      what|which evidence|assumption|assumptions|inference|inferences|conclusion|conclusions|motive|motives,
      what .. infer|deduce|conclude|inferred, underlying, root cause, most likely cause|explanation|reason,
      how .. compare|compares|relate|relates|related, cause and effect, fact|facts .. opinion|opinions,
      be inferred|concluded|deduced, supported by, best supports|supported, best|strongest evidence,
      which|what .. best supports|supported|evidence, which|what .. weaken|weakens|strengthen|strengthens|undermine|undermines,
      which|what .. supports|support .. claim|conclusion|hypothesis|argument|idea, the flaw|error|mistake|fallacy in,
      data|results|evidence|findings|passage|graph|this suggest|suggests|indicate|indicates|imply|implies,
      go|went|is wrong, the problem with, likely|probable cause|diagnosis|explanation, what could|might .. causing|explain|account,
      find|spot|identify .. mistake|mistakes`,
  },
  {
    odds: [0, 0.4, 0, 1.0, 0.5, 0],
    phrases: `how .. affect|affects|influence|influences|impact|impacts|contribute|contributes, factors, patterns,
      trends, impact|effect|effects|influence of, implications, analysis, comparison, theme, versus, vs,
      based on the|this|these data|graph|table|chart|diagram|results|passage|information|evidence`,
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
      which|what .. better|preferable,
      which|what .. more|most effective|convincing|credible|reliable|valid|reasonable|persuasive,
      strongest|weakest argument|objection|case,
      why or why not, is|was it .. right|fair|ethical|justified|wise|better|good, good or bad, right or wrong,
      what|which .. would you choose|select|recommend|prefer`,
  },
  // A multiple-choice stem of any level may ask for the best answer.
  {
    odds: [0, 1.0, 1.0, 1.0, 1.7, 0],
    phrases: "which|what .. best, which|what .. more|most appropriate|suitable|important",
  },
  {
    odds: [0, 0.5, 0, 0.7, 1.7, 0.3],
    phrases: "do you think|feel, what criteria, your choice|decision|position",
  },
  {
    odds: [0, 0, 0, 0.4, 1.1, 0.1],
    phrases: `effectiveness, validity, credibility, merits, suitability, appropriateness, justified, worth, ethical,
      whether, should, criteria, recommendation, evaluation, convincing, adequate, defensible`,
  },

  // Asking for something new.
  {
    odds: [0, 0, 0.4, 0, 0.2, 1.6],
    phrases: `a|an new|novel|original|innovative|alternative|unique, your own, from scratch, new ways|uses|ideas,
      how .. be improved|redesigned`,
  },
];
