/** L of a symmetric positive definite matrix L Lᵀ. Only the lower triangle is read. */
function factor(matrix: readonly ArrayLike<number>[]): Float64Array[] {
  const lower = matrix.map((_, i) => new Float64Array(i + 1));
  lower.forEach((row, i) => {
    for (let j = 0; j <= i; j++) {
      const other = lower[j];
      let rest = matrix[i][j];
      for (let k = 0; k < j; k++) rest -= row[k] * other[k];
      row[j] = i === j ? Math.sqrt(rest) : rest / other[j];
    }
  });
  return lower;
}

function solveLower(lower: readonly Float64Array[], b: ArrayLike<number>): Float64Array {
  const x = Float64Array.from(b);
  let first = 0;
  while (x[first] === 0) first++;
  for (let i = first; i < lower.length; i++) {
    const row = lower[i];
    let rest = x[i];
    for (let k = first; k < i; k++) rest -= row[k] * x[k];
    x[i] = rest / row[i];
  }
  return x;
}

/** Factors a symmetric positive definite matrix as L Lᵀ, and returns what solves A x = b for any b. */
export function choleskySolver(matrix: readonly ArrayLike<number>[]): (b: ArrayLike<number>) => Float64Array {
  const lower = factor(matrix);
  return (b) => {
    const x = solveLower(lower, b);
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
  return (b) => solveLower(lower, b);
}

/** bᵀ A⁻¹ b, the form of every Wald and score statistic. */
export function inverseForm(matrix: readonly ArrayLike<number>[], b: ArrayLike<number>): number {
  return whitener(matrix)(b).reduce((total, value) => total + value ** 2, 0);
}
