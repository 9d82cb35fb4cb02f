import { dot } from "../../../../numerics/statistics.ts";

/** A vector adds a direction unless less than this share of its length is new. */
const NEW = 1e-7;

/** Takes the part that lies in the span of an orthonormal basis out of a vector. Twice over, for rounding's sake. */
export function removeSpan(vector: Float64Array, basis: readonly Float64Array[]): void {
  for (const unit of [...basis, ...basis]) {
    const part = dot(vector, unit);
    for (let i = 0; i < vector.length; i++) vector[i] -= part * unit[i];
  }
}

/** Gram–Schmidt, in place and in order. Vectors that add no direction are left out. */
export function orthonormalise(vectors: readonly Float64Array[]): Float64Array[] {
  const basis: Float64Array[] = [];
  for (const vector of vectors) {
    const before = Math.sqrt(dot(vector, vector));
    removeSpan(vector, basis);
    const after = Math.sqrt(dot(vector, vector));
    if (after > NEW * before) basis.push(vector.map((value) => value / after));
  }
  return basis;
}
