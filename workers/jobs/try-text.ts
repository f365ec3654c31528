import { modelOf } from "@/lib/iterations/iterations";
import { tryJob } from "@/lib/models/try-kind";
import { getProject } from "@/lib/projects/projects";
import { analyze } from "@/lib/text/analyze";
import { offsetsIn } from "@/lib/text/offsets";
import { charactersOf, textAt } from "@/lib/text/span";
import { handler } from "../handler";
import { labelSentences } from "./label-sentences";

export const tryText = handler({
  kind: tryJob,
  async run(context, { text, iteration }) {
    const { db, projectId } = context;
    const { model } = modelOf(db, projectId, iteration);
    const sentences = analyze(text, getProject(db, projectId).lang).map(({ tokens, lemmas }) => {
      return { tokens, lemmas, words: tokens.map((token) => textAt(text, token)) };
    });
    const predictions = await labelSentences(context, model, sentences, { task: "label-warm" });
    const offsets = offsetsIn(text);
    const events = sentences.flatMap(({ tokens }, index) =>
      predictions[index].map((prediction) => {
        const characters = charactersOf(tokens, prediction);
        return { ...prediction, ...offsets.toCodePoints(characters), words: textAt(text, characters) };
      }),
    );
    return { iteration, events };
  },
});
