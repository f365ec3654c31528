import { and, eq, gte, inArray, lte, type SQL, type SQLWrapper } from "drizzle-orm";
import type { Filter } from "./queue-shape";

type Labels = Record<"typeId" | "score" | "trigger", SQLWrapper>;

/** The filter's words must be lemmas already. */
export function passes(labels: Labels, { typeId, words, minScore, maxScore }: Filter): SQL | undefined {
  return and(
    typeId === undefined ? undefined : eq(labels.typeId, typeId),
    minScore === undefined ? undefined : gte(labels.score, minScore),
    maxScore === undefined ? undefined : lte(labels.score, maxScore),
    words?.length ? inArray(labels.trigger, words) : undefined,
  );
}
