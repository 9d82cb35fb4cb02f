import { constant, indices, type Value, weight } from "../../../../../network/graph.ts";
import { dense } from "../../../../../network/layers.ts";
import { add, divide, gather, matMul, multiply, tanh, transpose } from "../../../../../network/operators.ts";

import type { QMatrix } from "../../../data/qmatrix.ts";
import type { ResponseModel } from "../../../model/response-model.ts";

/** An item of several skills, as it bears on one of them. */
interface Link {
  readonly item: number;
  readonly skill: number;
}

/**
 * One logit per skill, from a network shaped like the model:
 *
 *   own_k    the log likelihood ratio of the answers to the items that the teacher gives skill k alone
 *   first_k  a first belief in the skill, from own_k and the items of several skills
 *   logit_k  own_k + the common ability + what each shared item says of k, given its other skills
 *
 * The last two terms read first_m only for m ≠ k, so skill k's own items reach its logit through own_k alone.
 * That is fixed by `stated` and rises with each right answer, whatever the trained weights are.
 */
export function skillLogits(marks: Value, stated: ResponseModel, widened: QMatrix): Value {
  const { skillCount, itemSkills } = stated;
  const links = widened.itemSkills.flatMap((skills, item) =>
    itemSkills[item].length === 1 ? [] : skills.map((skill) => ({ item, skill })),
  );
  const own = matMul(marks, ownEvidence(stated));
  const shared = table(2 * itemSkills.length, skillCount, (mark, skill) => {
    const item = mark % itemSkills.length;
    return Number(itemSkills[item].length > 1 && widened.itemSkills[item].includes(skill));
  });
  const first = tanh(
    add(multiply(own, learned("own", skillCount, 0.5)), dense("first", marks, skillCount, shared)),
  );
  const ability = abilityOfOthers(first, skillCount);
  const fromAbility = add(
    multiply(ability, learned("ability", skillCount, 1)),
    multiply(tanh(multiply(ability, 2)), learned("bend", skillCount, 0)),
  );
  const direct = add(add(own, fromAbility), dense("direct", marks, skillCount, shared));
  return links.length === 0 ? direct : add(direct, sharedEvidence(marks, first, ability, links, widened));
}

function table(rows: number, columns: number, cell: (row: number, column: number) => number): Float32Array {
  return new Float32Array(rows * columns).map((_, at) => cell(Math.floor(at / columns), at % columns));
}

function matrix(rows: number, columns: number, cell: (row: number, column: number) => number): Value {
  return constant(table(rows, columns, cell), [rows, columns]);
}

/** One weight per column, which starts at `start`. */
function learned(name: string, count: number, start: number): Value {
  return add(weight(name, [count]), start);
}

/** Marks (each item right, then each wrong) × skills. */
function ownEvidence({ skillCount, itemSkills, chances }: ResponseModel): Value {
  return matrix(2 * itemSkills.length, skillCount, (mark, skill) => {
    const item = mark % itemSkills.length;
    if (itemSkills[item].length > 1 || itemSkills[item][0] !== skill) return 0;
    const [guess, top] = chances[item];
    return mark === item ? Math.log(top / guess) : Math.log((1 - top) / (1 - guess));
  });
}

/** Per skill, the mean belief in the other skills, over those of which something is known. */
function abilityOfOthers(beliefs: Value, skillCount: number): Value {
  const others = matrix(skillCount, skillCount, (from, to) => Number(from !== to));
  const known = matMul(multiply(beliefs, beliefs), others);
  return divide(matMul(beliefs, others), add(known, 2));
}

/** A link has a hidden unit for each answer. It reads the item's other skills, and sets how much that counts. */
function sharedEvidence(
  marks: Value,
  first: Value,
  ability: Value,
  links: readonly Link[],
  { skillCount, itemSkills }: QMatrix,
): Value {
  const partners = matrix(skillCount, links.length, (skill, link) =>
    Number(skill !== links[link].skill && itemSkills[links[link].item].includes(skill)),
  );
  const ends = matrix(skillCount, links.length, (skill, link) => Number(links[link].skill === skill));
  const linkAbility = matMul(ability, ends);
  const messages = ["right", "wrong"].map((side, half) => {
    const per = (name: string, start: number): Value => learned(`${side}.${name}`, links.length, start);
    const kernel = multiply(add(weight(`${side}.partners`, [skillCount, links.length]), 0.7), partners);
    const drive = add(matMul(first, kernel), multiply(linkAbility, per("lift", 0.3)));
    const given = gather(marks, indices(links.map(({ item }) => half * itemSkills.length + item)), 1);
    return multiply(tanh(add(drive, per("bias", half - 0.5))), multiply(given, per("size", 0)));
  });
  return matMul(add(messages[0], messages[1]), transpose(ends));
}
