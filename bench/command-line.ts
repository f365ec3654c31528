import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { UserError } from "@/lib/errors";
import { DIST } from "@/lib/package";

export function splitFile(folder: string, stem: string): string {
  const name = existsSync(folder) && readdirSync(folder).find((entry) => entry.startsWith(`${stem}.`));
  if (!name) throw new UserError(`There is no ${stem} file, such as ${stem}.jsonl, in ${folder}.`);
  return path.join(folder, name);
}

/** What to give Node to run the built `eventsieve` on one data folder. */
export function argumentsFor(dataDir: string, args: string[]): string[] {
  return [path.join(DIST, "eventsieve.js"), ...args, "--data-dir", dataDir, "--json"];
}

/** The built `eventsieve` on one data folder. It returns the JSON that a command prints. */
export function commandLine(dataDir: string) {
  return (...args: string[]): string => {
    return execFileSync(process.execPath, argumentsFor(dataDir, args), {
      encoding: "utf8",
      stdio: ["ignore", "pipe", "inherit"],
    });
  };
}
