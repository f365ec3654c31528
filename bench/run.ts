import { mkdtemp, rm } from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { Argument, Command, Option } from "commander";
import { UserError } from "@/lib/errors";
import { SUITES } from "./suites";

const names = Object.keys(SUITES);

const command = new Command("npm run bench --")
  .description("Times EventSieve beside its peers, and prints Markdown tables.")
  .addArgument(
    new Argument("[data]", "the data folder (docs/performance.md)").default(process.env.EVENTSIEVE_TEST_DATA),
  )
  .addOption(new Option("--suite <names...>", "the suites to run").choices(names).default(["dmcnn"]))
  .option("--runs <count>", "repeats of each measurement", "3")
  .option(
    "--size <share>",
    "for dmbert and the data and web suites: the share of their full input to take",
    "1",
  )
  .parse();

const [data] = command.processedArgs as [string?];
const options = command.opts<{ suite: string[]; runs: string; size: string }>();
const scratch = await mkdtemp(path.join(os.tmpdir(), "eventsieve-bench-"));
try {
  const runs = Number(options.runs);
  if (!Number.isInteger(runs) || runs < 1) throw new UserError("--runs must be a whole number, 1 or more.");
  const size = Number(options.size);
  if (!(size > 0 && size <= 1)) throw new UserError("--size must be above 0 and at most 1.");
  if (!data) throw new UserError("Name a data folder: npm run bench -- FOLDER (see docs/performance.md).");
  const cores = os.availableParallelism();
  const load = os.loadavg()[0].toFixed(1);
  console.log(
    `${os.cpus()[0].model}, ${cores} cores, load ${load} at the start; Node ${process.versions.node}.\n`,
  );
  for (const name of options.suite) {
    const { suite } = await SUITES[name]();
    const log = (line: string) => console.error(`[${name}] ${line}`);
    console.log(`${await suite({ data: path.resolve(data), runs, size, cores, scratch, log })}\n`);
  }
} catch (error) {
  console.error(error instanceof UserError ? error.message : error);
  process.exitCode = 1;
} finally {
  await rm(scratch, { recursive: true, force: true });
}
