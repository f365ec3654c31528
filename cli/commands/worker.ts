import { resolve } from "node:path";
import { Option } from "commander";
import { UserError } from "@/lib/errors";
import { Machine, MAX_SLOTS, queueServerUrl, WORK_KINDS } from "@/lib/machines/protocol";
import type { Offer } from "@/workers/machines/offer";
import { giveWay } from "@/workers/give-way";
import { runWorker } from "@/workers/worker";
import { command, type CommonOptions, localContext, wholeNumber } from "../command";
import { remoteConnection } from "../remote";
import { shutdownSignal } from "../shutdown";

function checkOffer({ name, slots, only }: Offer, isRemote: boolean): void {
  const hasOthers = !isRemote && queueServerUrl() !== undefined;
  const least = hasOthers ? 0 : 1;
  if (slots !== undefined && (slots < least || slots > MAX_SLOTS)) {
    throw new UserError(`--slots (EVENTSIEVE_SLOTS) must be from ${least} to ${MAX_SLOTS} here.`);
  }
  if (!Machine.shape.name.optional().safeParse(name).success)
    throw new UserError("--name must have 1 to 100 characters.");
  if (only && !isRemote && !hasOthers) throw new UserError("--only needs --url, or REDIS_URL on the server.");
}

export const worker = command(
  "worker",
  "Run queued jobs until stopped or, with --url, take tasks from a server.",
  "worker --url https://events.example.org --token es_... --only training",
)
  .addOption(new Option("--only <work>", "take no other tasks").choices(WORK_KINDS))
  .addOption(
    new Option("--slots <n>", "tasks to run at once (default: one a core, at most 8; one on a GPU)")
      .env("EVENTSIEVE_SLOTS")
      .argParser(wholeNumber),
  )
  .option("--name <name>", "what the server calls this machine (default: its host name)")
  .option("--keep-gb <n>", "with --url, the space for copies of the server's files", wholeNumber, 10)
  .action(async ({ keepGb, ...offer }: Offer & { keepGb: number }, self) => {
    const { url, token, dataDir }: CommonOptions = self.optsWithGlobals();
    checkOffer(offer, url !== undefined);
    const shutdown = shutdownSignal();
    if (url === undefined) {
      // Only one that a server started is sure to share its cores.
      if (process.connected) giveWay();
      await runWorker(localContext(self), { shutdown, offer });
    } else {
      const { runRemoteWorker } = await import("../remote-worker");
      const { WorkerFolder } = await import("@/workers/machines/worker-folder");
      const folder = new WorkerFolder(resolve(dataDir), keepGb * 1e9);
      const connect = (signal: AbortSignal) => remoteConnection(url, token, signal);
      await runRemoteWorker(connect, folder, offer, shutdown).catch((error: unknown) => {
        if (error !== shutdown.reason) throw error;
      });
    }
    if (process.connected) process.disconnect();
  });
