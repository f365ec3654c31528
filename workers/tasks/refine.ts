import { readArtifact, readWeights, writeArtifact } from "@/lib/iterations/artifacts";
import type { FileId } from "@/lib/jobs/files";
import type { SavedDetector } from "@/lib/ml/detector/detector";
import { type Material, refine as refineDetector } from "@/lib/ml/distant/refine";
import { modelTask } from "./model-task";
import type { Trained } from "./train";

/** Trains a pretrained detector further on cleaned labels, and writes it as `train` does. */
export const refine = modelTask<{ model: FileId; material: FileId; vectors?: FileId }, number>(
  async ({ model, material }, { pathOf, outputPath, report }, resources) => {
    const saved = await refineDetector(
      await readWeights<SavedDetector>(pathOf(model)),
      await readArtifact<Material>(pathOf(material)),
      resources,
      report,
    );
    await writeArtifact(outputPath, await readArtifact<Trained>(pathOf(model)), saved);
  },
);
