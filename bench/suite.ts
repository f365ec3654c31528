export interface Bench {
  /** The data folder that the command was given. */
  data: string;
  /** How often to repeat each measurement. */
  runs: number;
  /** The share of its full input that a long suite takes. Less than 1 is for trying a suite out. */
  size: number;
  cores: number;
  /** Shared by the suites of one run, and removed after it. */
  scratch: string;
  /** Progress, on stderr. */
  log(line: string): void;
}

/** Returns Markdown. */
export type Suite = (bench: Bench) => Promise<string>;
