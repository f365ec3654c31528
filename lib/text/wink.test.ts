import fc from "fast-check";
import model from "wink-eng-lite-web-model";
import winkNLP from "wink-nlp";
import { expect, test } from "vitest";
import { readEnglish } from "./wink";

const core = model.core();
const { list, hash, intrinsicSize } = core.features.lexeme;
const nlp = winkNLP({ ...model, core: () => core }, ["sbd", "pos"]);

/** By wink-nlp's public API, which is then made to forget the text. */
function readWithWink(text) {
  const sizeBefore = list.length;
  const parsed = nlp.readDoc(text);
  const words = parsed.tokens().out();
  const lemmas = parsed
    .tokens()
    .out(nlp.its.lemma)
    .map((lemma, n) => lemma ?? words[n]);
  for (const word of list.slice(sizeBefore)) delete hash[word];
  return {
    words,
    lemmas: lemmas.map((lemma, n) => (hash[lemma] < intrinsicSize ? lemma : words[n]).toLowerCase()),
    sentences: words.length > 0 ? parsed.sentences().out(nlp.its.span) : [],
  };
}

const PIECES = `the The a to of that has was is will be by he They , . . ! ? ... " ' “ ” ( ) - -- – : ; & $ %
  attack attacks Attacks attacked attacking left saw leaves lives better building found rose colour Colours
  can't Don't cannot won't it's gonna 's Peter Peter's Zorblat zorblats Mr. Inc. U.S. St. A. e.g. No. anti- co-op
  7 1990 1990s 31415 3.5 2nd 5pm B-52 b-52 x1 #tag @name a@b.org http://a.org/b :) 😀 é İ 中`.split(/\s+/);

test("gives what wink-nlp gives, whatever it has read before", () => {
  const gap = fc.constantFrom(" ", " ", " ", " ", "", "  ");
  const texts = fc.array(fc.tuple(gap, fc.constantFrom(...PIECES)), { maxLength: 40, size: "max" });
  const property = fc.property(texts, (pieces) => {
    const text = pieces.flat().join("");
    const { sentences, ...tokens } = readEnglish(text);
    expect({ ...tokens, sentences: sentences.map((span) => span.slice(0, 2)) }).toEqual(readWithWink(text));
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});
