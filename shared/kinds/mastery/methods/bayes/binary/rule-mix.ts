import { drawByLogWeight, type Random } from "../../../../../numerics/random.ts";
import { range, sum } from "../../../../../numerics/statistics.ts";
import { RULE_SET_WEIGHTS } from "./priors.ts";
import { likelihoodUnder, RULE_COUNT, type RuleEvidence, type RuleMix } from "./rules.ts";

export const EVEN_MIX: RuleMix = range(RULE_COUNT).map(() => 1 / RULE_COUNT);

/** Any item may follow another rule than the rest. */
const MIN_SHARE = 0.003;

function mixOf(parts: readonly number[]): RuleMix {
  return parts.map((part) => MIN_SHARE + ((1 - RULE_COUNT * MIN_SHARE) * part) / sum(parts));
}

/** An exam deals its items evenly among some of the rules: one, two, or up to all five. */
const MIXES = range(2 ** RULE_COUNT)
  .slice(1)
  .map((set) => range(RULE_COUNT).map((rule) => (set >> rule) & 1))
  .map((parts) => ({ shares: mixOf(parts), rules: sum(parts) }));

/** With every item's rule summed out, so that a whole exam can change its rule in one step. */
export function drawMix(random: Random, evidence: readonly RuleEvidence[]): RuleMix {
  const telling = evidence.filter(({ fits }) => fits.length > 0);
  const logWeights = MIXES.map(({ shares, rules }) => {
    let log = 0;
    let product = RULE_SET_WEIGHTS[rules - 1];
    for (let item = 0; item < telling.length; item++) {
      product *= likelihoodUnder(shares, telling[item]);
      if (product > 1e-200) continue;
      log += Math.log(product);
      product = 1;
    }
    return log + Math.log(product);
  });
  return MIXES[drawByLogWeight(random, logWeights)].shares;
}
