import type { JobContext } from "./context";

/** Applies `change` to the items in transactions short enough not to hold up a verdict. `finish` ends each. */
export async function writeInBatches<Item>(
  context: JobContext,
  items: readonly Item[],
  change: (item: Item) => unknown,
  finish?: () => void,
): Promise<void> {
  for (let start = 0; start < items.length;) {
    const batch = items.slice(start, (start += context.batchRows()));
    const apply = () => {
      for (const item of batch) change(item);
      finish?.();
    };
    await context.write(apply, { isBatch: true });
  }
}
