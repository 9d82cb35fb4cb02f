import { masteredCount } from "./profiles.ts";

/** Items whose chances depend on no skills but these, so that one small table scores them all. */
export interface ItemBlock {
  /** Bit k is set for skill k. */
  skills: number;
  readonly items: number[];
}

/** Spreading a block's score to one profile costs about as much as this many cells of a matrix product. */
const SPREAD_COST = 20;

/**
 * Groups items, given the skills of each as bits. Wide blocks need large tables, and narrow ones are many,
 * so every width is tried.
 */
export function blockItems(itemSkills: readonly number[], skillCount: number): ItemBlock[] {
  const cost = (blocks: readonly ItemBlock[]): number =>
    blocks.reduce(
      (total, { skills, items }) =>
        total + 2 * items.length * 2 ** masteredCount(skills) + SPREAD_COST * 2 ** skillCount,
      0,
    );
  return Array.from({ length: skillCount }, (_, at) => packItems(itemSkills, at + 1)).reduce(
    (best, blocks) => (cost(blocks) < cost(best) ? blocks : best),
  );
}

/** Greedy: the widest items first, each into the block that it widens least. */
function packItems(itemSkills: readonly number[], width: number): ItemBlock[] {
  const blocks: ItemBlock[] = [];
  const order = [...itemSkills.keys()].sort(
    (a, b) => masteredCount(itemSkills[b]) - masteredCount(itemSkills[a]),
  );
  for (const item of order) {
    let chosen: ItemBlock | undefined;
    let least = Number.POSITIVE_INFINITY;
    for (const block of blocks) {
      const growth = masteredCount(itemSkills[item] & ~block.skills);
      const fits = growth === 0 || masteredCount(block.skills) + growth <= width;
      if (fits && growth < least) [chosen, least] = [block, growth];
    }
    if (chosen) {
      chosen.skills |= itemSkills[item];
      chosen.items.push(item);
    } else blocks.push({ skills: itemSkills[item], items: [item] });
  }
  return blocks;
}
