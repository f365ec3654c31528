import { writeTextEe } from "@/lib/formats/write";
import { type Random, sample, seededRandom } from "@/lib/stats/random";
import { overlaps } from "@/lib/text/span";
import { documentsIn } from "./sentences";

const WRONG_SHARE = 0.4;

/** Draws one of the types, or one of the others. */
export function typeDrawer(types: readonly string[], random: Random) {
  return (except?: string) => {
    const others = types.filter((type) => type !== except);
    return sample(others, 1, random)[0];
  };
}

/** Gives 40% of the triggers a random other type, and marks as many random other words with a random type. */
export async function writeRandomNoise(goldFile: string, out: string): Promise<string> {
  const documents = await documentsIn(goldFile);
  const sentences = documents.flatMap((document) => document.sentences);
  const triggers = sentences.flatMap((sentence) => sentence.triggers);
  const types = [...new Set(triggers.map(({ type }) => type))].sort();
  const random = seededRandom("random noise");
  const anyType = typeDrawer(types, random);
  const count = Math.round(WRONG_SHARE * triggers.length);

  for (const trigger of sample(triggers, count, random)) trigger.type = anyType(trigger.type);
  const otherWords = sentences.flatMap((sentence) =>
    sentence.tokens
      .map((_, start) => ({ sentence, start, end: start + 1 }))
      .filter((word) => !sentence.triggers.some((trigger) => overlaps(trigger, word))),
  );
  for (const { sentence, ...span } of sample(otherWords, count, random))
    sentence.triggers.push({ ...span, type: anyType() });
  for (const sentence of sentences) sentence.triggers.sort((a, b) => a.start - b.start);
  await writeTextEe(documents, out);
  return out;
}
