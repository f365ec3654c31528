import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { spanText } from "@/lib/formats/document";
import { emptyReport, readDataset } from "@/lib/formats/read";
import { tempDir } from "./temp-dir";

/** A temporary folder with these files, by relative path. */
export function folderWith(files = {}) {
  const dir = tempDir();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
  }
  return dir;
}

export const jsonLines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** Everything in a data set. `triggers` lists them as "text/type". */
export async function readAll(path, options = {}) {
  const report = emptyReport();
  const items = [];
  for await (const item of readDataset([path], options, report)) items.push(item);
  const documents = items.flatMap((item) => item.document ?? []);
  const sentences = documents.flatMap((document) => document.sentences);
  return {
    report,
    items,
    documents,
    sentences,
    rejected: items.flatMap((item) => item.rejected ?? []),
    triggers: sentences.flatMap((sentence) =>
      sentence.triggers.map((each) => `${spanText(sentence, each)}/${each.type}`),
    ),
  };
}

export function readFile(name, content, options = {}) {
  return readAll(join(folderWith({ [name]: content }), name), options);
}
