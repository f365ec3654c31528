import { truncateSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { randomInt, seededRandom } from "@/lib/stats/random";
import { tempDir } from "@/test/temp-dir";
import { learnWordVectors } from "./learn";
import { loadTextVectors } from "./load-text";
import { sampleSentences } from "./sample";
import { readWordVectors, writeWordVectors } from "./word-vectors";

const folder = tempDir();

function fileWith(content, name = "vectors.txt") {
  writeFileSync(path.join(folder, name), content);
  return path.join(folder, name);
}

describe("learning", () => {
  const TOPICS = [
    ["troops", "attacked", "attacking", "raid", "bombs", "army"],
    ["voters", "elected", "electing", "poll", "ballot", "mayor"],
  ];
  const random = seededRandom(1);
  const corpus = Array.from({ length: 3000 }, (_, i) =>
    Array.from({ length: 10 }, () => TOPICS[i % 2][randomInt(6, random)]),
  );

  function cosine({ words, dimensions, values }, ...pair) {
    const [a, b] = pair.map((word) => values.slice(words.indexOf(word) * dimensions).slice(0, dimensions));
    return a.reduce((sum, value, i) => sum + value * b[i], 0) / Math.hypot(...a) / Math.hypot(...b);
  }

  test("words that share contexts end up close, and an unseen word joins its relatives", async () => {
    const vectors = await learnWordVectors(corpus, {
      dimensions: 10,
      seed: 1,
      extraWords: ["attacks", "zzz"],
    });
    expect(cosine(vectors, "troops", "raid")).toBeGreaterThan(cosine(vectors, "troops", "poll") + 0.3);
    expect(cosine(vectors, "attacks", "army")).toBeGreaterThan(cosine(vectors, "attacks", "mayor") + 0.3);
    expect(vectors.words).not.toContain("zzz");
  });

  test("the seed alone decides the result", async () => {
    const learn = (seed) => learnWordVectors(corpus.slice(0, 200), { dimensions: 8, seed });
    expect(await learn(1)).toEqual(await learn(1));
    expect(await learn(1)).not.toEqual(await learn(2));
  });

  test("no text gives no vectors", async () => {
    expect((await learnWordVectors([[]], { dimensions: 8, seed: 1 })).words).toEqual([]);
  });

  test("the sample is capped, and drawn from the whole corpus", async () => {
    const halves = Array.from({ length: 20_000 }, (_, i) => ["the", i < 10_000 ? "early" : "late"]);
    const { words, counts } = await sampleSentences(halves, 4000, seededRandom(1));
    expect(words[0]).toBe("the");
    expect(counts[0]).toBeLessThanOrEqual(2000);
    expect(counts[0]).toBeGreaterThan(1700);
    expect(counts[1] / counts[0]).toBeCloseTo(0.5, 1);
  });
});

describe("text files", () => {
  const wanted = new Set(["war", "paris", "at"]);
  const BODY = "War 9 9\nwar 1 -2.5\nParis 3e-1 4\nPARIS 8 8\nat a@b.c 7 7\n\u00a0 5 6\n";
  const expected = {
    words: ["war", "paris", "\u00a0"],
    dimensions: 2,
    values: Float32Array.of(1, -2.5, 0.3, 4, 5, 6),
  };

  test.each([
    ["GloVe", BODY],
    ["word2vec and fastText", `6 2\n${BODY.replaceAll("\n", " \n")}`],
    ["a byte-order mark, tabs and CRLF", `\uFEFF${BODY.replaceAll(" ", "\t").replaceAll("\n", "\r\n\r\n")}`],
    ["gzip", gzipSync(BODY), "vectors.vec.GZ"],
  ])("%s", async (_, content, name) => {
    expect(await loadTextVectors(fileWith(content, name), wanted)).toEqual(expected);
  });

  test.each([
    ["a 1 2\nwar 1\n", "vectors.txt, line 2: expected 2 numbers, found 1."],
    ["a 1 2\n\nwar 1 2,5\n", 'line 3: "2,5" is not a number.'],
    ["war,1,2\n", "line 1: expected a word and numbers"],
    ["1 2\nwar \0\0\x01?\0\0\0@\n", "line 2: expected a word and numbers with spaces between, as text"],
    ["\n", "vectors.txt is empty."],
    ["a 1 2\n", "no vector for any word"],
    [gzipSync(BODY).subarray(0, 30), "cut.gz cannot be read", "cut.gz"],
  ])("a bad file is refused with its cause (%#)", async (content, message, name) => {
    await expect(loadTextVectors(fileWith(content, name), wanted)).rejects.toThrow(message);
  });

  test("past the first 50,000 entries, only wanted words are kept", async () => {
    const common = Array.from({ length: 50_000 }, (_, i) => `w${i} 0 0\n`).join("");
    const { words } = await loadTextVectors(fileWith(`${common}rare 1 1\n${BODY}`), wanted);
    expect(words.slice(49_999)).toEqual(["w49999", "war", "paris"]);
  });

  test.each(["missing.txt", "missing.gz"])("%s is refused", async (name) => {
    await expect(loadTextVectors(path.join(folder, name), wanted)).rejects.toThrow(name);
  });
});

test("the compact file reads back exactly, and a cut one is noticed", async () => {
  const vectors = {
    words: ["a\nb", "攻击"],
    dimensions: 2,
    values: Float32Array.of(0, 1, 2, 0.1, 4).subarray(1),
  };
  const file = path.join(folder, "compact");
  await writeWordVectors(file, vectors);
  expect(await readWordVectors(file)).toEqual(vectors);
  truncateSync(file, 50);
  await expect(readWordVectors(file)).rejects.toThrow("is damaged");
});
