import { offsetsIn } from "@/lib/text/offsets";
import { charactersOf, shifted, type Span, textAt, tokensTouching } from "@/lib/text/span";
import type { Mention, Sentence } from "../document";
import type { Located } from "./flat";

/** A sentence within a record, which finds its own spans there. */
export interface Placed {
  sentence: Sentence;
  index: number;
  whole: Located;
  atTokens(range: Span): Located;
  /** A mention can reach into a neighbouring sentence, which the record may not have. */
  atMention(mention: Mention): Located | undefined;
}

export interface Margins {
  before: string;
  after: string;
}

/** Lays sentences end to end, with the gaps between them. */
export function layOut(sentences: Sentence[], margins?: Margins) {
  let text = margins?.before ?? "";
  const tokens: Span[] = [];
  const bases = sentences.map((sentence, n) => {
    if (n > 0) text += sentence.gap;
    const base = { unit: text.length, token: tokens.length };
    text += sentence.text;
    for (const token of sentence.tokens)
      tokens.push(base.unit === 0 ? token : { start: token.start + base.unit, end: token.end + base.unit });
    return base;
  });
  text += margins?.after ?? "";

  let given: string[] | undefined;
  function words(): string[] {
    if (given) return given;
    given = [];
    for (const { text, tokens, extra } of sentences)
      for (let n = 0; n < tokens.length; n++) given.push(extra?.words?.[n] ?? textAt(text, tokens[n]));
    return given;
  }

  const { toCodePoints } = offsetsIn(text);
  const at = (units: Span, range: Span): Located => ({
    text: textAt(text, units) || words().slice(range.start, range.end).join(" "),
    tokens: range,
    points: toCodePoints(units),
    units,
  });
  const placed = sentences.map((sentence, index): Placed => {
    const { unit, token } = bases[index];
    const allTokens = { start: token, end: token + sentence.tokens.length };
    return {
      sentence,
      index,
      whole: at({ start: unit, end: unit + sentence.text.length }, allTokens),
      atTokens({ start, end }) {
        const range = { start: start + token, end: end + token };
        return at(charactersOf(tokens, range), range);
      },
      atMention({ start, end, text: covered }) {
        const units = shifted({ start, end }, unit);
        const range = tokensTouching(tokens, units);
        const isHere = units.start >= 0 && textAt(text, units) === covered && range.start < range.end;
        return isHere ? at(units, range) : undefined;
      },
    };
  });
  return { text, words, placed };
}
