import type { AnalyzedSentence } from "./analyze";
import { readEnglish } from "./wink";

/** wink-nlp's patterns take quadratic time on a long run without a space, so such runs are cut. */
const LONG_RUN = /\S{200}(?=\S)(?![\udc00-\udfff])/g;

export function analyzeEnglish(text: string): AnalyzedSentence[] {
  const spaced = text.replace(/[^\S ]/g, " ");
  const hasLongRun = /(?:^| )[^ ]{201}/.test(spaced);
  const { words, lemmas, sentences } = readEnglish(hasLongRun ? spaced.replace(LONG_RUN, "$& ") : spaced);
  let position = 0;
  return sentences.map(([first, last]) => {
    const sentence: AnalyzedSentence = { tokens: [], lemmas: [] };
    for (let index = first; index <= last; index++) {
      const start = text.indexOf(words[index], position);
      if (start < 0 || !words[index]) continue;
      position = start + words[index].length;
      sentence.tokens.push({ start, end: position });
      sentence.lemmas.push(lemmas[index]);
    }
    return sentence;
  });
}
