import { expect, it } from "vitest";
import { chiSquareTail } from "../../shared/numerics/tails.ts";

it("gives the tails of χ² that have a closed form, far out too", () => {
  for (const x of [0.5, 6, 20, 60]) {
    expect(chiSquareTail(x, 2) / Math.exp(-x / 2)).toBeCloseTo(1, 10);
    expect(chiSquareTail(x, 4) / (Math.exp(-x / 2) * (1 + x / 2))).toBeCloseTo(1, 10);
  }
  expect(chiSquareTail(1.959964 ** 2, 1)).toBeCloseTo(0.05, 7);
  expect(chiSquareTail(-1e-9, 1)).toBe(1);
});
