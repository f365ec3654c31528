import { crc32 } from "node:zlib";
import type { Sentence } from "@/lib/formats/document";
import { fingerprint } from "@/lib/text/fingerprint";
import { packSpans, unpackSpans } from "@/lib/text/span";
import { contentOf } from "@/lib/text/treebank";

/** About eight English words, or thirteen Chinese characters. Anything shorter recurs by chance. */
const END_BYTES = 40;

/** A sentence with its costly columns worked out, so that the one process that writes has little left to do. */
export interface SentenceRow extends Omit<Sentence, "tokens" | "lemmas" | "extra"> {
  columns: [
    fingerprint: string,
    head: number | null,
    tail: number | null,
    tokens: string,
    lemmas: string,
    extra: string | null,
  ];
}

export const jsonOrNull = (value: object | undefined) => (value ? JSON.stringify(value) : null);

/** Hashes of the first and last letters of a text that is long enough. */
function endsOf(content: string): [head: number | null, tail: number | null] {
  const bytes = Buffer.from(content);
  if (bytes.length < END_BYTES) return [null, null];
  return [crc32(bytes.subarray(0, END_BYTES)), crc32(bytes.subarray(-END_BYTES))];
}

export function toRow(sentence: Sentence): SentenceRow {
  const { id, gap, text, tokens, lemmas, triggers, negatives, partial, extra } = sentence;
  const content = contentOf(text);
  const columns: SentenceRow["columns"] = [
    fingerprint(text, content),
    ...endsOf(content),
    packSpans(tokens),
    JSON.stringify(lemmas),
    jsonOrNull(extra),
  ];
  return { id, gap, text, triggers, negatives, partial, columns };
}

export function fromRow({ columns: [, , , tokens, lemmas, extra], ...rest }: SentenceRow): Sentence {
  const sentence: Sentence = Object.assign(rest, { tokens: unpackSpans(tokens), lemmas: JSON.parse(lemmas) });
  if (extra) sentence.extra = JSON.parse(extra);
  return sentence;
}
