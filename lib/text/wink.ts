import { SliceTable } from "./slice-table";
import { loadWinkParts, type RawTokens } from "./wink-parts";

/** wink-nlp appends every new word to its lexicon, so it is replaced after this many. */
const MOST_NEW_WORDS = 100_000;
const CONTRACTION_PARTS = 1 << 14;
/** Those, the model's 88,000 words, the new ones, and a paragraph to spare. */
const MOST_KEYS = 1 << 18;
const SPACE = 32;

type Wink = ReturnType<typeof loadWinkParts>;

interface Word extends ReturnType<Wink["describe"]> {
  text: string;
  token: RawTokens;
  /** Under its usual part of speech, and under those that it has been corrected to. */
  lemma: string;
  otherLemmas?: Record<number, string>;
}

/** Most words and pieces of a text have been met before, so each is worked out once. */
class Reader {
  private readonly wink = loadWinkParts();
  private readonly words: Word[] = [];
  private readonly indexes = new Int32Array(2 * MOST_KEYS).fill(-1);
  private readonly pieces = new SliceTable();

  get isFull(): boolean {
    const { list, intrinsicSize } = this.wink.lexicon;
    return list.length > intrinsicSize + MOST_NEW_WORDS || this.pieces.isFull;
  }

  read(text: string) {
    const words = this.wordsIn(text);
    const tags = words.map(({ tag }) => tag);
    this.wink.correctTags(
      tags,
      words.map(({ hint }) => hint),
      words.map(({ normal }) => normal),
    );
    return {
      words: words.map(({ text }) => text),
      lemmas: words.map((word, n) =>
        tags[n] === word.tag
          ? word.lemma
          : ((word.otherLemmas ??= {})[tags[n]] ??= this.lemmaOf(word.text, word.token, tags[n])),
      ),
      sentences: words.length > 0 ? this.wink.sentencesOf(words.map(({ ending }) => ending)) : [],
    };
  }

  /** A piece takes the space before it along: that decides whether a quotation mark ends a sentence. */
  private wordsIn(text: string): Word[] {
    const { cells } = this.pieces;
    const all: Word[] = [];
    for (let start = 0, end; start < text.length; start = end) {
      end = start + 1;
      while (end < text.length && text.charCodeAt(end) !== SPACE) end++;
      const list = this.pieces.find(text, start, end, this.split);
      for (let n = list + 1; n <= list + cells[list]; n++) {
        if (cells[n] >= 0) all.push(this.words[cells[n]]);
        else if (text.includes(this.wink.lexicon.list[-cells[n]], end))
          return this.split(text).flatMap((id) => this.words[id] ?? []);
      }
    }
    return all;
  }

  /**
   * Indexes into `words`, and then, negated, the new lexemes that are more than letters. Once wink knows one like
   * "Peter's", it does not split it again. So they are forgotten, and a text that repeats one is split whole.
   */
  private readonly split = (text: string): number[] => {
    const { list, hash } = this.wink.lexicon;
    const sizeBefore = list.length;
    const tokens = this.wink.tokenize(text);
    const found = [];
    for (let n = 0; n < tokens.length; n += 4) found.push(this.indexOf(tokens.slice(n, n + 4)));
    for (let lexeme = sizeBefore; lexeme < list.length; lexeme++) {
      if (!/[^A-Za-z]/.test(list[lexeme])) continue;
      delete hash[list[lexeme]];
      found.push(-lexeme);
    }
    return found;
  };

  private indexOf(token: RawTokens): number {
    const [lexeme, spaces] = token;
    // The upper half of `spaces` tells which part of which contraction it is.
    const key = 2 * (spaces >> 16 || CONTRACTION_PARTS + lexeme) + Number((spaces & 0xffff) > 0);
    if (this.indexes[key] >= 0) return this.indexes[key];
    const text = this.wink.lexicon.list[lexeme];
    const { normal, tag, hint, ending } = this.wink.describe(token);
    const lemma = this.lemmaOf(text, token, tag);
    const index =
      this.words.push({ text, token, normal, tag, hint, ending, lemma, otherLemmas: undefined }) - 1;
    return (this.indexes[key] = index);
  }

  private lemmaOf(text: string, token: RawTokens, tag: number): string {
    const { hash, intrinsicSize } = this.wink.lexicon;
    const lemma = this.wink.lemmaOf(token, tag) ?? text;
    // For a few words, such as "cannot", the model points past its own lexicon at whatever was read earlier.
    return (lemma === text || hash[lemma] < intrinsicSize ? lemma : text).toLowerCase();
  }
}

let reader: Reader | undefined;

/**
 * A paragraph's tokens, their lemmas in lower case, and each sentence's first and last token. They depend on this
 * text alone, whose only white space must be the space.
 */
export function readEnglish(text: string): { words: string[]; lemmas: string[]; sentences: number[][] } {
  if (!reader || reader.isFull) reader = new Reader();
  return reader.read(text);
}
