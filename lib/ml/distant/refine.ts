import { seededRandom } from "@/lib/stats/random";
import { type Game, playGame } from "../adversarial/game";
import { dispose, openDetector, type SavedDetector, saveDetector } from "../detector/detector";
import type { Resources } from "../encoders/encoder";
import type { Sentence } from "../sentence";
import { teach } from "../train";

export interface Material {
  /** The noisy sentences, under soft labels. */
  revised: Sentence[];
  seed: Sentence[];
  /** U in random order, with only the labels in doubt. With none there is no game. */
  doubted: Sentence[];
}

/** Of the learning rate, for the last pass. */
const SEED_RATE = 0.5;

async function passOver(
  saved: SavedDetector,
  sentences: Sentence[],
  pace: number,
  resources: Resources,
  onStep: (done: number) => void,
) {
  if (sentences.length === 0) return saved;
  const detector = await openDetector(saved, resources);
  try {
    await teach(detector, sentences, {
      epochs: 1,
      pace,
      onStep,
      random: seededRandom(saved.settings.seed, "refining"),
    });
    return await saveDetector(detector);
  } finally {
    await dispose(detector);
  }
}

async function play(saved: SavedDetector, { revised, seed, doubted }: Material, game: Game) {
  if (doubted.length === 0) return saved;
  const given = doubted.map(({ labels }) =>
    labels.flatMap(({ start, end, type }) => (type === null ? [] : { start, end, type, probability: 1 })),
  );
  const texts = doubted.map((sentence) => ({ ...sentence, labels: [] }));
  const { discriminators } = await playGame(saved, [...seed, ...revised], texts, { ...game, given });
  return { ...saved, weights: discriminators[discriminators.length - 1] };
}

/**
 * Trains a model on: the revised sentences, the game of Section 3.3, and last the seed. A student has learned the revised
 * sentences already, and the paper has only the game.
 */
export async function refine(
  pretrained: SavedDetector,
  material: Material,
  resources: Resources,
  report: (done: number) => void,
) {
  const isPaper = pretrained.settings.preset === "paper";
  const isStudent = !material.revised.some(({ complete }) => complete);
  const skipsRevised = isStudent || (isPaper && material.doubted.length > 0);
  const first = skipsRevised ? [] : [...material.seed, ...material.revised];
  const taught = await passOver(pretrained, first, 1, resources, (done) => report(0.6 * done));
  const played = await play(taught, material, { ...resources, onStep: (done) => report(0.6 + 0.3 * done) });
  if (isPaper) return played;
  const tuned = await passOver(played, material.seed, SEED_RATE, resources, (done) =>
    report(0.9 + 0.1 * done),
  );
  // A student has met the seed often, so the last steps overfit it a little.
  return isStudent ? halfway(pretrained, tuned) : tuned;
}

function halfway(from: SavedDetector, to: SavedDetector): SavedDetector {
  const means = Array.from(to.weights, ([name, values]) => {
    const before = from.weights.get(name) ?? values;
    return [name, values.map((value, index) => (value + before[index]) / 2)] as const;
  });
  return { ...to, weights: new Map(means) };
}
