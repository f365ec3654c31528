import { messageOf, UserError } from "@/lib/errors";
import { cacheFile, filePath } from "@/lib/jobs/files";
import { recipeOf } from "@/lib/jobs/task-id";
import { giveWay } from "./give-way";
import { keepHeapLean } from "./lean-heap";
import type { Task, TaskReply, TaskRequest } from "./task";
import { tasks } from "./tasks";

const workerPid = process.ppid;
const ownThreads = process.env.OMP_NUM_THREADS;

// Before an engine loads and makes its threads.
giveWay();
keepHeapLean();

function reply(message: TaskReply): void {
  // A task blocks the thread, so "disconnect" may come too late to stop an orphan.
  if (process.ppid !== workerPid) process.exit();
  // Sending fails only if the worker has died, which can happen just after that check.
  process.send?.(message, (error: Error | null) => error && process.exit());
}

async function run({ name, input, dataDir, threads }: TaskRequest): Promise<TaskReply> {
  try {
    const task = (await tasks[name as keyof typeof tasks]()) as Task<unknown, unknown>;
    const recipe = recipeOf(name, input, await task.environment?.());
    // Only now, because the native engine keeps the number that it finds as it loads, and its digits depend on it.
    process.env.OMP_NUM_THREADS = String(threads ?? ownThreads);
    const file = await cacheFile(dataDir, recipe, (outputPath) =>
      task.run(input, {
        dataDir,
        outputPath,
        pathOf: (id) => filePath(dataDir, id),
        report: (report) => reply({ report }),
      }),
    );
    return { file };
  } catch (error) {
    const stack = error instanceof Error ? error.stack : undefined;
    return { error: { message: messageOf(error), stack, forUser: error instanceof UserError } };
  }
}

process.on("message", (request: TaskRequest) => void run(request).then(reply));
process.on("disconnect", () => process.exit());
// Ctrl-C and a service manager's stop reach the whole process group; the worker decides what becomes of its tasks.
process.on("SIGINT", () => {}).on("SIGTERM", () => {});
