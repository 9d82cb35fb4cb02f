import { partialDot } from "../../../../numerics/cholesky.ts";

/** A vector adds a direction unless less than this share of its length is new. */
const MIN_NEW_SHARE = 1e-7;
/** When less than this share is left, rounding may be much of it, so the span is taken out once more. */
const ROUNDED = 1e-2;

const lengthOf = (vector: Float64Array): number => Math.sqrt(partialDot(vector, vector, 0, vector.length));

function removePart(vector: Float64Array, unit: Float64Array): void {
  const part = partialDot(vector, unit, 0, vector.length);
  for (let i = 0; i < vector.length; i++) vector[i] -= part * unit[i];
}

/** Takes the part that lies in the span of an orthonormal basis out of a vector. */
export function removeSpan(vector: Float64Array, basis: readonly Float64Array[]): void {
  const before = lengthOf(vector);
  for (const unit of basis) removePart(vector, unit);
  if (lengthOf(vector) < ROUNDED * before) for (const unit of basis) removePart(vector, unit);
}

/** Gram–Schmidt, in place and in order. Vectors that add no direction are left out. */
export function orthonormalise(vectors: readonly Float64Array[]): Float64Array[] {
  const basis: Float64Array[] = [];
  for (const vector of vectors) {
    const before = lengthOf(vector);
    removeSpan(vector, basis);
    const after = lengthOf(vector);
    if (after > MIN_NEW_SHARE * before) basis.push(vector.map((value) => value / after));
  }
  return basis;
}
