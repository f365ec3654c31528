import { join } from "node:path";
import type { Sentence } from "@/lib/ml/sentence";
import { writeWordVectors } from "@/lib/ml/vectors/word-vectors";
import { randomInt, randomNormal, seededRandom } from "@/lib/stats/random";
import { tempDir } from "./temp-dir";

/** A trigger is in brackets. The same words also turn up where they are no event, or part of another. */
const CLAUSES: [string | null, string][] = [
  ["Attack", "troops [attacked] the village"],
  ["Attack", "rebels [bombed] a bridge"],
  ["Attack", "gunmen [opened fire] on guards"],
  ["Attack", "soldiers [fired] rockets"],
  ["End-Position", "directors [fired] employees"],
  ["End-Position", "the minister [stepped down] angrily"],
  ["Meet", "leaders [met] envoys"],
  ["Die", "a poet [passed away] peacefully"],
  ["Die", "miners [died] underground"],
  [null, "supplies met demand"],
  [null, "shops opened early"],
  [null, "lawmakers passed bills"],
  [null, "a warm fire glowed"],
  [null, "prices went down"],
];
const FILLERS = "today meanwhile reportedly again however then there later perhaps indeed".split(" ");

/** Complete sentences of one or two clauses. `noise` is the share of triggers left unmarked. */
export function toySentences(count: number, firstId = 1, noise = 0): Sentence[] {
  const random = seededRandom("toy", firstId);
  const filler = () =>
    Array.from({ length: randomInt(4, random) }, () => FILLERS[randomInt(FILLERS.length, random)]);
  return Array.from({ length: count }, (_, index) => {
    const words: string[] = [];
    const labels = [];
    for (let clause = randomInt(2, random); clause < 2; clause++) {
      words.push(...filler());
      const [type, text] = CLAUSES[randomInt(CLAUSES.length, random)];
      const own = text.split(" ");
      const start = words.length + own.findIndex((word) => word.startsWith("["));
      const end = words.length + own.findIndex((word) => word.endsWith("]")) + 1;
      if (type && random() >= noise) labels.push({ start, end, type });
      words.push(...own.map((word) => word.replace(/[[\]]/g, "")), ...filler(), clause === 0 ? "and" : ".");
    }
    return { id: firstId + index, words, lemmas: words, labels, complete: true };
  });
}

export function unlabelled(sentences: Sentence[]): Sentence[] {
  return sentences.map((sentence) => ({ ...sentence, labels: [], complete: false }));
}

/** Random word vectors for these sentences, in a new folder. */
export async function toyResources(sentences = toySentences(200), dimensions = 16) {
  const cacheDir = tempDir();
  const random = seededRandom("toy vectors");
  const words = [...new Set(sentences.flatMap((sentence) => sentence.words))];
  const values = new Float32Array(words.length * dimensions).map(() => randomNormal(random));
  const vectors = join(cacheDir, "vectors");
  await writeWordVectors(vectors, { words, dimensions, values });
  return { cacheDir, vectors };
}
