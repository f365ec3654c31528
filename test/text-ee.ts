import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { tempDir } from "./temp-dir";

/** A TextEE record from words split at spaces, where "married/Marry" marks a trigger. */
export function textEe(docId, marked, fields = {}) {
  const parts = marked.split(" ").map((word) => word.split("/"));
  const tokens = parts.map(([word]) => word);
  const events = parts.flatMap(([text, type], start) =>
    type ? [{ event_type: type, trigger: { text, start, end: start + 1 } }] : [],
  );
  return { doc_id: docId, text: tokens.join(" "), tokens, event_mentions: events, ...fields };
}

/** Writes records, or lines as they are, and returns the file's path. */
export function fileOf(name, lines, dir = tempDir()) {
  const path = join(dir, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    lines.map((line) => `${typeof line === "string" ? line : JSON.stringify(line)}\n`).join(""),
  );
  return path;
}

const recordsIn = (jsonLines) =>
  jsonLines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

export const readRecords = (...path) => recordsIn(readFileSync(join(...path), "utf8"));
