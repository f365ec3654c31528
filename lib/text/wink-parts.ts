import { createRequire } from "node:module";
import { compileMachines, UNSEEN } from "./wink-automaton";

/** Four numbers a token: its lexeme, the spaces before it, its lemma and part of speech, and flags. */
export type RawTokens = number[];

export interface Lexicon {
  list: string[];
  hash: Record<string, number>;
  /** How many words came with the model. */
  intrinsicSize: number;
}

/** What wink's parts know of a text. */
interface Doc {
  cache: unknown;
  tokens: RawTokens;
  numOfTokens: number;
}

type Transformer = (symbol: number, cache: unknown, tokens: RawTokens, index: number) => number;

/**
 * The stages of wink-nlp's `readDoc`, apart, so that what depends on a word alone need be worked out only once.
 * They are not its public API, so both packages are pinned, and a test compares the result with `readDoc`'s.
 */
export function loadWinkParts() {
  const require = createRequire(import.meta.url);
  const part = (name: string) => require(`wink-nlp/src/${name}.js`);
  const ofModel = (name: string) => require(`wink-eng-lite-web-model/dist/${name}.js`);
  const [core, sbd, pos] = ["core", "sbd", "pos"].map((name) => ofModel(`load-${name}-model`)());
  // A new word's shape, prefix, suffix and case are costly, and no stage here reads them.
  core.packing.efList = ["isAbbrev", "pos"];
  const cache = part("cache")(core, ofModel("feature"));
  const tokenize = part("tokenizer")(part("compile-trex")(core.trex), core.tcat.hash, core.preserve);
  const [its, mappers, wrap] = ["its", "tokens-mappers", "dd-wrapper"].map(part);
  const addons = { lemmatize: ofModel("lemmatize") };
  const docOf = (tokens: RawTokens): Doc => ({ cache, tokens, numOfTokens: tokens.length / 4 });
  const {
    finders: [findEnds, ...correctors],
    columnOf,
  } = compileMachines([...sbd.machines, ...pos.machines]);
  const tagColumns = (core.pos.list as string[]).map((_, tag) => columnOf(tag));
  const [endSymbol, tagSymbol]: Transformer[] = [sbd.transformers[0], pos.transformers[0]];
  const written: RawTokens = [];
  const writer = wrap(docOf(written));

  return {
    lexicon: core.features.lexeme as Lexicon,

    /** Of a text whose only white space is the space. It adds the words that are new to the lexicon. */
    tokenize(text: string): RawTokens {
      tokenize(writer, text);
      return written.splice(0);
    },

    /** What the later stages read of one token. A `hint` is a class of words, and -1 for none. */
    describe(token: RawTokens) {
      const doc = docOf(token);
      const [normal]: number[] = mappers.mapRawTokens2UIdOfNormal(doc);
      const [tag]: number[] = mappers.mapRawTokens2UIdOfDefaultPOS(doc);
      const hint = tagSymbol(0, cache, token, 0);
      return {
        normal,
        tag,
        hint: hint ? columnOf(hint) : -1,
        ending: columnOf(endSymbol(normal, cache, token, 0)),
      };
    },

    /** Each sentence's first and last token. */
    sentencesOf(endings: number[]): number[][] {
      const doc = { numOfTokens: endings.length, sentences: [] };
      sbd.setter(findEnds(endings), doc);
      return doc.sentences;
    },

    /** Corrects the words' usual parts of speech by their neighbours, in place. */
    correctTags(tags: number[], hints: number[], normals: number[]): void {
      for (const findCorrections of correctors)
        pos.updater(
          findCorrections(
            tags.map((tag, n) => (tag === 0 ? UNSEEN : hints[n] < 0 ? tagColumns[tag] : hints[n])),
          ),
          cache,
          tags,
          normals,
        );
    },

    lemmaOf(token: RawTokens, tag: number): string | undefined {
      const doc = docOf([...token]);
      pos.setter(doc, [tag], 4, 20);
      return its.lemma(0, doc, addons);
    },
  };
}
