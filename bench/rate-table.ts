import { megabytes, percent, ratio, rounded, table } from "./table";

export interface Rate {
  /** Instances a second. */
  rate: number;
  spread: number;
  peakBytes: number;
}

/** The first two rows are the per-instance baseline and the shared one. */
export function rateTable(title: string, rows: readonly (Rate & { name: string })[]): string {
  const [perInstance, shared] = rows;
  return table(
    rows.map(({ name, rate, spread, peakBytes }) => ({
      [title]: name,
      "Instances/s": rounded(rate),
      "Against per-instance": ratio(rate, perInstance.rate),
      "Against shared": ratio(rate, shared.rate),
      Spread: percent(spread),
      "Peak memory": megabytes(peakBytes),
    })),
  );
}
