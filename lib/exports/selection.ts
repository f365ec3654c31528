import type { Database } from "@/db/connection";
import { UserError } from "@/lib/errors";
import { currentLineage } from "@/lib/instances/lineage";
import { getIterationRow } from "@/lib/iterations/iterations";
import { listEventTypes, requireEventType } from "@/lib/projects/event-types";
import type { ExportOptions } from "./export-kind";

function iterationIdOf(db: Database, projectId: number, { iteration, only }: ExportOptions) {
  if (iteration === undefined) return undefined;
  const { id } = getIterationRow(db, projectId, iteration);
  const lineage = currentLineage(db, projectId);
  if (only === "candidates" ? id === lineage[0] : lineage.includes(id)) return id;
  throw new UserError(
    `The labels of iteration ${iteration} do not count now; make it the current one first.`,
  );
}

/** Looks up the types and the iteration that the options name. */
export function resolveFilters(db: Database, projectId: number, options: ExportOptions) {
  const types = options.types?.map((name) => requireEventType(db, projectId, name));
  return {
    typeIds: types?.map(({ id }) => id),
    typeNames: [...new Set((types ?? listEventTypes(db, projectId)).map(({ name }) => name))],
    iterationId: iterationIdOf(db, projectId, options),
  };
}
