import { createRequire } from "node:module";
import type { ItsFunction, Model, WinkMethods } from "wink-nlp";

/** wink-nlp appends every new word to its lexicon, so it is replaced after this many. */
const MOST_NEW_WORDS = 100_000;

interface Lexicon {
  list: string[];
  hash: Record<string, number>;
  /** How many words came with the model. */
  intrinsicSize: number;
}

type EnglishModel = Model & { core(): { features: { lexeme: Lexicon } }; metaCER(): unknown };

let metaModel: unknown;
let current: { nlp: WinkMethods; lexicon: Lexicon } | undefined;

function load() {
  const require = createRequire(import.meta.url);
  const wink: (model: Model, pipe: string[]) => WinkMethods = require("wink-nlp");
  const model: EnglishModel = require("wink-eng-lite-web-model");
  const core = model.core();
  // Each call of metaCER doubles the size of what it returns, and wink calls it for every instance.
  metaModel ??= model.metaCER();
  const nlp = wink({ ...model, core: () => core, metaCER: () => metaModel }, ["sbd", "pos"]);
  return { nlp, lexicon: core.features.lexeme };
}

/**
 * Tokens, their lemmas in lower case, and each sentence's first and last token. They depend on this text
 * alone.
 */
export function readEnglish(text: string): { words: string[]; lemmas: string[]; sentences: number[][] } {
  if (!current || current.lexicon.list.length > current.lexicon.intrinsicSize + MOST_NEW_WORDS)
    current = load();
  const { nlp, lexicon } = current;
  const sizeBefore = lexicon.list.length;
  const parsed = nlp.readDoc(text);
  const words = parsed.tokens().out();
  // For a few words, such as "cannot", the model points past its own lexicon at whatever was read earlier.
  const lemmas = parsed
    .tokens()
    .out(nlp.its.lemma as ItsFunction<string>)
    .map((found, n) => {
      const lemma = found ?? words[n];
      const isSound = lemma === words[n] || lexicon.hash[lemma] < lexicon.intrinsicSize;
      return (isSound ? lemma : words[n]).toLowerCase();
    });
  // Once remembered, a word like "Peter's" would never be split again.
  for (const word of lexicon.list.slice(sizeBefore)) if (/[^A-Za-z]/.test(word)) delete lexicon.hash[word];
  return {
    words,
    lemmas,
    sentences: words.length > 0 ? (parsed.sentences().out(nlp.its.span) as number[][]) : [],
  };
}
