/** Σ a_k b_k for k from `first` up to `end`, in four sums that the processor can work on at once. */
export function partialDot(a: Float64Array, b: Float64Array, first: number, end: number): number {
  let s0 = 0;
  let s1 = 0;
  let s2 = 0;
  let s3 = 0;
  let k = first;
  for (; k + 3 < end; k += 4) {
    s0 += a[k] * b[k];
    s1 += a[k + 1] * b[k + 1];
    s2 += a[k + 2] * b[k + 2];
    s3 += a[k + 3] * b[k + 3];
  }
  for (; k < end; k++) s0 += a[k] * b[k];
  return s0 + s1 + (s2 + s3);
}

/** Overwrites the start of b with L⁻¹ b, for as many rows as L has. */
function solveLower(lower: readonly Float64Array[], b: Float64Array): Float64Array {
  let first = 0;
  while (first < lower.length && b[first] === 0) first++;
  for (let i = first; i < lower.length; i++) b[i] = (b[i] - partialDot(lower[i], b, first, i)) / lower[i][i];
  return b;
}

/** L of a symmetric positive definite matrix L Lᵀ, a row at a time. Only the lower triangle is read. */
function factor(matrix: readonly ArrayLike<number>[]): Float64Array[] {
  const lower: Float64Array[] = [];
  for (let i = 0; i < matrix.length; i++) {
    const row = solveLower(lower, new Float64Array(matrix[i]).subarray(0, i + 1));
    row[i] = Math.sqrt(row[i] - partialDot(row, row, 0, i));
    lower.push(row);
  }
  return lower;
}

/** Factors a symmetric positive definite matrix as L Lᵀ, and returns what solves A x = b for any b. */
export function choleskySolver(matrix: readonly ArrayLike<number>[]): (b: ArrayLike<number>) => Float64Array {
  const lower = factor(matrix);
  return (b) => {
    const x = solveLower(lower, new Float64Array(b));
    for (let i = lower.length - 1; i >= 0; i--) {
      for (let k = i + 1; k < lower.length; k++) x[i] -= lower[k][i] * x[k];
      x[i] /= lower[i][i];
    }
    return x;
  };
}

/** Returns b ↦ L⁻¹ b, so that aᵀ A⁻¹ b is the dot product of the results for a and b. */
export function whitener(matrix: readonly ArrayLike<number>[]): (b: ArrayLike<number>) => Float64Array {
  const lower = factor(matrix);
  return (b) => solveLower(lower, new Float64Array(b));
}

/** bᵀ A⁻¹ b, the form of every Wald and score statistic. */
export function inverseForm(matrix: readonly ArrayLike<number>[], b: ArrayLike<number>): number {
  return whitener(matrix)(b).reduce((total, value) => total + value ** 2, 0);
}
