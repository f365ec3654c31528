import type { Model } from "@/lib/iterations/iteration";
import type { FileId } from "@/lib/jobs/files";
import { listEventTypes } from "@/lib/projects/event-types";
import type { Trained } from "../../tasks/train";
import type { Workbench } from "./workbench";

export type TrainedModel = Trained & { file: FileId };

/** What a training left, as the model of iteration `from`. Its threshold is 0 until it is tuned. */
export function untunedModel({ context, vectors }: Workbench, trained: TrainedModel, from: number): Model {
  const types = listEventTypes(context.db, context.projectId)
    .filter(({ name }) => trained.types.includes(name))
    .map(({ id, name }) => ({ id, name }));
  return { file: trained.file, vectors, revision: trained.revision ?? null, types, from, threshold: 0 };
}
