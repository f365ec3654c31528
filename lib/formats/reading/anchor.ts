import { UserError } from "@/lib/errors";
import { offsetsIn } from "@/lib/text/offsets";
import { firstIndex, type Span, textAt } from "@/lib/text/span";
import { contentOf } from "@/lib/text/treebank";
import type { Place } from "../format";

/** A given span, checked against its text. */
export interface Anchored extends Span {
  repaired?: boolean;
}

/** A span whose text stands once within the smallest of these distances moves there. */
const NEARBY = { characters: [3, 60], tokens: 3 };
/** A span that is longer than its text by more than this is not worth comparing. */
const SLACK = 200;
/** A letter of a script that puts spaces between words. */
const SPACED_LETTER = "[\\p{Script=Latin}\\p{Script=Cyrillic}\\p{Script=Greek}\\p{N}]";
const INSIDE_WORD = new RegExp(`^${SPACED_LETTER}{2}$`, "u");

const quoted = (text: string) => `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;
const unspaced = (text: string) => text.replace(/[\s\p{Cc}]+/gu, "");

export function fits({ start, end }: Span, length: number): boolean {
  return Number.isInteger(start) && Number.isInteger(end) && start >= 0 && start < end && end <= length;
}

function mismatch({ start, end }: Span, wanted: string | undefined, found: string | undefined): UserError {
  const subject = wanted ? `The span ${quoted(wanted)}` : "A span";
  if (Number.isNaN(start + end)) return new UserError(`${subject} has an offset that is not a number.`);
  const problem =
    found === undefined ? "which is empty or outside the text" : `where the text has ${quoted(found)}`;
  return new UserError(`${subject} is given at ${start} to ${end}, ${problem}.`);
}

function isInsideWord(text: string, at: number): boolean {
  return at > 0 && INSIDE_WORD.test(text.slice(at - 1, at + 1));
}

export function isWholeWords(text: string, span: Span): boolean {
  const covered = textAt(text, span);
  return !isInsideWord(text, span.start) && !isInsideWord(text, span.end) && covered === covered.trim();
}

function occurrences(text: string, wanted: string, flags: string, from = 0, to = text.length): Span[] {
  const pattern = wanted
    .slice(0, 2000)
    .trim()
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/['’]/g, "['’]")
    .replace(/\s+/g, "\\s+");
  const base = Math.max(0, from);
  return Array.from(text.slice(base, Math.max(0, to)).matchAll(new RegExp(pattern, flags)), (match) => ({
    start: base + match.index,
    end: base + match.index + match[0].length,
  }));
}

/** Where a word or phrase that came with no offsets stands. */
export function findInText(text: string, wanted: string | undefined): Span {
  if (!wanted?.trim()) throw new UserError("An event has a type but no trigger.");
  const found = [...new Set([wanted, wanted.normalize("NFC"), wanted.normalize("NFD")])]
    .flatMap((spelling) => occurrences(text, spelling, "gi"))
    .filter(({ start, end }) => !isInsideWord(text, start) && !isInsideWord(text, end));
  if (found.length === 1) return found[0];
  if (found.length === 0)
    throw new UserError(`The trigger ${quoted(wanted)} is not a word or phrase of its sentence.`);
  const times = found.length === 2 ? "twice" : `${found.length} times`;
  const starts = found.slice(0, 5).map((span) => offsetsIn(text).toCodePoints(span).start);
  throw new UserError(
    `The trigger ${quoted(wanted)} stands ${times} in its sentence, so give the one that you mean in a "start" column: ${starts.join(" or ")}.`,
  );
}

function trimmed(text: string, span: Span): Span {
  const covered = textAt(text, span);
  return { start: span.end - covered.trimStart().length, end: span.start + covered.trimEnd().length };
}

/** Returns a function from a place given in characters to UTF-16 offsets. */
export function characterAnchor(text: string, unit: "code-point" | "utf-16"): (place: Place) => Anchored {
  const { toUtf16 } = offsetsIn(text);
  // An editor on Windows may have turned each line break into two characters after the offsets were counted.
  const returns = Array.from(text.matchAll(/\r\n/g), (match, n) => match.index - n);
  const pastReturns = (at: number) => at + firstIndex(returns.length, (n) => returns[n] >= at);
  const isSound = (span: Span) =>
    fits(span, text.length) &&
    textAt(text, span).trim() !== "" &&
    !/[\udc00-\udfff]/.test(text[span.start] + (text[span.end] ?? ""));

  return ({ start, end, text: givenText }) => {
    const wanted = givenText?.trim() ? givenText : undefined;
    if (start === undefined) return findInText(text, wanted);
    const given = { start, end: end ?? start + [...(wanted ?? "")].length };
    const [stated, otherUnit] = unit === "code-point" ? [toUtf16(given), given] : [given, toUtf16(given)];
    if (!wanted) {
      const meantOther =
        isSound(otherUnit) &&
        isWholeWords(text, otherUnit) &&
        !(isSound(stated) && isWholeWords(text, stated));
      if (meantOther) return { ...otherUnit, repaired: true };
      if (isSound(stated)) return trimmed(text, stated);
      throw mismatch(given, undefined, undefined);
    }
    const matches = (span: Span) =>
      isSound(span) &&
      span.end - span.start <= wanted.length + SLACK &&
      unspaced(textAt(text, span)) === unspaced(wanted);
    if (matches(stated)) return trimmed(text, stated);
    const withReturns = { start: pastReturns(stated.start), end: pastReturns(stated.end) };
    const other = [otherUnit, withReturns].find(matches);
    if (other) return { ...trimmed(text, other), repaired: true };
    for (const distance of NEARBY.characters) {
      const found = occurrences(
        text,
        wanted,
        "gi",
        stated.start - distance,
        stated.start + wanted.length + distance,
      );
      if (found.length === 1 && isSound(found[0])) return { ...found[0], repaired: true };
    }
    throw mismatch(given, wanted, isSound(stated) ? textAt(text, stated) : undefined);
  };
}

/** Checks a place given in tokens. `spell` gives a token range as it stands in the text. */
export function anchorTokens(
  words: readonly string[],
  place: Place,
  spell: (range: Span) => string,
): Anchored {
  const { start = NaN, text: wanted } = place;
  const given = { start, end: place.end ?? start + Math.max(1, wanted?.trim().split(/\s+/).length ?? 1) };
  const joined = (range: Span) => words.slice(range.start, range.end).join(" ");
  const matches = (range: Span) =>
    fits(range, words.length) &&
    range.end - range.start <= (wanted?.length ?? Infinity) + SLACK &&
    (!wanted ||
      joined(range) === wanted ||
      [joined, spell].some((of) => contentOf(of(range)) === contentOf(wanted)));
  if (matches(given)) return given;
  if (wanted) {
    const inclusive = { start, end: given.end + 1 };
    if (matches(inclusive)) return { ...inclusive, repaired: true };
    const shifts = Array.from({ length: 2 * NEARBY.tokens + 1 }, (_, n) => n - NEARBY.tokens);
    const found = shifts.map((by) => ({ start: start + by, end: given.end + by })).filter(matches);
    if (found.length === 1) return { ...found[0], repaired: true };
  }
  throw mismatch(
    given,
    wanted,
    fits(given, words.length) ? joined({ start, end: Math.min(given.end, start + SLACK) }) : undefined,
  );
}
