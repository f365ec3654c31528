import { constants, getPriority, setPriority } from "node:os";

const { PRIORITY_BELOW_NORMAL, PRIORITY_LOW } = constants.priority;
const STEP = 5;

/**
 * Pages and verdicts come first, then a worker, which may hold the write lock, then its tasks: each process is put a
 * little below the one that started it. On Linux this reaches only the calling thread and those made later.
 */
export function giveWay(): void {
  setPriority(Math.min(PRIORITY_LOW, Math.max(PRIORITY_BELOW_NORMAL, getPriority() + STEP)));
}
