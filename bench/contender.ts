import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import type { EngineKind } from "@/lib/ml/engines/engine";
import { engineEnvironment } from "@/lib/ml/engines/native/location";
import { medianRun } from "./process-tree";
import { PEERS, python } from "./python";

export interface Program {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

/** A script of ours that calls `serve`. It is bundled as the product is, since tsx slows down making closures. */
function ourProgram(script: URL, env: Record<string, string>): Program {
  const source = fileURLToPath(script);
  const outfile = path.join(
    import.meta.dirname,
    ".build",
    `${path.relative(import.meta.dirname, source)}.mjs`,
  );
  buildSync({
    entryPoints: [source],
    outfile,
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
  });
  return { command: process.execPath, args: [outfile], env: { ...engineEnvironment(), ...env } };
}

/** A script in peers/ that calls `serve`. */
export function peerProgram(script: string): Program {
  return { command: python(), args: [path.join(PEERS, script)] };
}

export interface Timed<Result> {
  /** From the request to the last process's answer. */
  seconds: number;
  /** The sum of the processes' peak resident memory since they started. */
  peakBytes: number;
  /** One for each process. */
  results: Result[];
}

/** A program running in one process or several. They stay alive between calls, so that start-up is never timed. */
export class Contender {
  private readonly children;

  constructor(
    { command, args, env }: Program,
    { processes, threads }: { processes: number; threads: number },
  ) {
    // PyTorch and EventSieve both read this.
    const limits = { OMP_NUM_THREADS: String(threads) };
    this.children = Array.from({ length: processes }, () => {
      const child = spawn(command, args, {
        env: { ...process.env, ...limits, ...env },
        stdio: ["pipe", "pipe", "inherit"],
      });
      // A child that fails gives no answer, which `call` reports.
      for (const emitter of [child, child.stdin])
        emitter.on("error", (error) => console.error(error.message));
      return { child, answers: createInterface({ input: child.stdout })[Symbol.asyncIterator]() };
    });
  }

  /** Calls a handler in every process at once. Each also gets `shard` and `shards`, to take its share of the work. */
  async call<Result = unknown>(handler: string, input: object = {}): Promise<Timed<Result>> {
    const start = performance.now();
    const replies = await Promise.all(
      this.children.map(async ({ child, answers }, shard, { length: shards }) => {
        child.stdin.write(`${JSON.stringify({ handler, input: { ...input, shard, shards } })}\n`);
        const { value, done } = await answers.next();
        if (done) throw new Error(`${child.spawnargs.join(" ")} stopped during "${handler}".`);
        return JSON.parse(value) as { result: Result; peakBytes: number };
      }),
    );
    return {
      seconds: (performance.now() - start) / 1000,
      peakBytes: replies.reduce((sum, { peakBytes }) => sum + peakBytes, 0),
      results: replies.map(({ result }) => result),
    };
  }

  async stop(): Promise<void> {
    await Promise.all(this.children.map(({ child }) => child.kill() && once(child, "exit")));
  }
}

/** Starts a contender, and stops it when `use` is done. */
export async function withContender<T>(
  program: Program,
  cores: { processes: number; threads: number },
  use: (contender: Contender) => Promise<T>,
): Promise<T> {
  const contender = new Contender(program, cores);
  return use(contender).finally(() => contender.stop());
}

/** A script of ours on one engine, with that engine's name; or nothing, and a line in the log, where it does not load. */
export async function ourProgramOn(kind: EngineKind, script: URL, log: (line: string) => void) {
  const program = ourProgram(script, { EVENTSIEVE_ENGINE: kind });
  const { results } = await withContender(program, { processes: 1, threads: 1 }, (ours) =>
    ours.call<{ name: string } | { failure: string }>("engine"),
  );
  const [result] = results;
  return "name" in result ? { engine: result.name, program } : void log(result.failure);
}

/** The run with the median time (the slower of two), and how far the runs' times lay apart as a share of it. */
export async function medianOf<Result>(runs: number, run: () => Promise<Timed<Result>>) {
  const timings: Timed<Result>[] = [];
  while (timings.length < runs) timings.push(await run());
  const median = medianRun(timings);
  const times = timings.map(({ seconds }) => seconds);
  const spread = (Math.max(...times) - Math.min(...times)) / median.seconds;
  return { ...median, peakBytes: timings[runs - 1].peakBytes, spread };
}
