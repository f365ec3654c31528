import { mkdtemp } from "node:fs/promises";
import path from "node:path";
import { createDetector, type Detector, dispose } from "@/lib/ml/detector/detector";
import { loadEngine } from "@/lib/ml/engines/load-engine";
import { predict } from "@/lib/ml/predict";
import { countWords } from "@/lib/ml/sentence";
import { Settings } from "@/lib/ml/settings";
import { trainDetector } from "@/lib/ml/train";
import { readShare, serve, type Share } from "../serve";

// The product's own training and scoring, behind the handlers that peers/dmbert.py has too.

let detector: Detector;
let cacheDir: string;

await serve({
  async load({ seed, settings }: { seed: string; settings: unknown }) {
    await loadEngine();
    cacheDir = await mkdtemp(path.join(path.dirname(seed), "cache-"));
    const whole = await readShare({ sentences: seed, shard: 0, shards: 1 });
    detector = await createDetector(whole, Settings.parse(settings), { cacheDir });
  },

  async score(share: Share) {
    const sentences = await readShare(share);
    await predict(detector, sentences);
    return countWords(sentences);
  },

  async train(share: Share) {
    const sentences = await readShare(share);
    await dispose(
      await trainDetector(sentences, { cacheDir, settings: { ...detector.settings, epochs: 1 } }),
    );
    return countWords(sentences);
  },
});
