/** For a recipe's counts, which grow or shrink with R. */
export const wholeBetween = (low: number, high: number, value: number) =>
  Math.round(Math.max(low, Math.min(high, value)));
