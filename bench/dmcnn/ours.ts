import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { deserialize, serialize } from "node:v8";
import { type Detector, dispose, openDetector, saveDetector } from "@/lib/ml/detector/detector";
import type { Resources } from "@/lib/ml/encoders/encoder";
import { loadEngine } from "@/lib/ml/engines/load-engine";
import { predict } from "@/lib/ml/predict";
import { countWords, type Sentence } from "@/lib/ml/sentence";
import { Settings } from "@/lib/ml/settings";
import { trainDetector } from "@/lib/ml/train";
import { readShare, serve, type Share } from "../serve";

// The product's own training and scoring, behind the handlers that peers/dmcnn.py has too.

let loaded: Sentence[];
let resources: Resources;
let trained: Detector | undefined;

async function findEvents(file: string, sentences: Sentence[]) {
  const detector = await openDetector(deserialize(await readFile(file)), resources);
  return predict(detector, sentences).finally(() => dispose(detector));
}

await serve({
  async load(input: Share & { vectors: string }) {
    await loadEngine();
    loaded = await readShare(input);
    resources = { vectors: input.vectors, cacheDir: path.dirname(input.vectors) };
  },

  async train({ epochs, preset }: { epochs: number; preset: string }) {
    if (trained) await dispose(trained);
    trained = await trainDetector(loaded, {
      ...resources,
      settings: Settings.parse({ encoder: "dmcnn", epochs, preset }),
    });
    return epochs * countWords(loaded);
  },

  save: async ({ file }: { file: string }) => writeFile(file, serialize(await saveDetector(trained!))),

  async score({ file }: { file: string }) {
    await findEvents(file, loaded);
    return countWords(loaded);
  },

  predict: ({ file, sentences }: { file: string; sentences: Sentence[] }) => findEvents(file, sentences),
});
