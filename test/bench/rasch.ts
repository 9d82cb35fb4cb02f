import { sigmoid, softmaxInPlace } from "../../shared/numerics/probability.ts";
import { dot, mean, range, sum } from "../../shared/numerics/statistics.ts";

// A yardstick written apart from the product: the Rasch model by EM, with difficulties drawn towards their mean.

const NODES = range(41).map((node) => (node - 20) / 5);

/** Students are lists of [item, share]. The result gives each item's chance from some of a student's answers. */
export function fitPlainRasch(students, itemCount) {
  const easiness = range(itemCount).fill(0);
  let spread = 1;
  const tableOf = () => easiness.map((d) => NODES.map((z) => sigmoid(spread * z + d)));
  const posteriorOf = (table, answers) => {
    const logs = NODES.map((z, node) =>
      answers.reduce(
        (total, [item, y]) =>
          total + y * Math.log(table[item][node]) + (1 - y) * Math.log(1 - table[item][node]),
        -(z ** 2) / 2,
      ),
    );
    softmaxInPlace(logs);
    return logs;
  };
  for (let step = 0; step < 60; step++) {
    const table = tableOf();
    const [slopes, curvatures] = [0, 1].map(() => range(itemCount + 1).fill(0));
    for (const answers of students) {
      posteriorOf(table, answers).forEach((weight, node) => {
        for (const [item, y] of answers) {
          const p = table[item][node];
          slopes[item] += weight * (y - p);
          curvatures[item] += weight * p * (1 - p);
          slopes[itemCount] += weight * (y - p) * NODES[node];
          curvatures[itemCount] += weight * p * (1 - p) * NODES[node] ** 2;
        }
      });
    }
    const centre = mean(easiness);
    for (const item of range(itemCount))
      easiness[item] += (slopes[item] - (easiness[item] - centre)) / (curvatures[item] + 1);
    spread = Math.min(5, Math.max(0.1, spread + slopes[itemCount] / (curvatures[itemCount] + 1)));
  }
  const table = tableOf();
  return (answers) => {
    const posterior = posteriorOf(table, answers);
    return table.map((chances) => dot(chances, posterior) / sum(posterior));
  };
}
