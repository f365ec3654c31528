import { z } from "zod";
import { ORIGINS, SETTLEMENTS } from "../document";
import type { GivenEvent } from "../format";

/** Absent, or null as pandas and Parquet write it. */
export function optional<T extends z.ZodType>(schema: T) {
  return schema.nullish().transform((value) => value ?? undefined);
}

export function list<T extends z.ZodType>(item: T) {
  return z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
}

export const Id = optional(z.union([z.string(), z.number().transform(String)]));
export const Label = z.union([z.string(), z.number().transform(String)]);
export const Text = optional(z.string());
export const Offset = z.union([z.number(), z.string().regex(/^\d+$/).transform(Number)]);
export const Range = z.tuple([Offset, Offset]).transform(([start, end]) => ({ start, end }));
export const Place = z.object({ start: Offset, end: Offset, text: Text });
export const Flag = optional(z.boolean());

/** What EventSieve writes beside a mention. Another tool's fields of the same names are ignored. */
export const REMARKS = {
  origin: z.enum(ORIGINS).optional().catch(undefined),
  score: z.number().optional().catch(undefined),
  settledBy: z.enum(SETTLEMENTS).optional().catch(undefined),
  raters: z.number().optional().catch(undefined),
  attributes: z.record(z.string(), z.string()).optional().catch(undefined),
};

export const Remarks = z.object(REMARKS);

export function remarksOf({ origin, score, settledBy, raters, attributes }: z.infer<typeof Remarks>) {
  return { origin, score, settledBy, raters, attributes };
}

/** An event mention as TextEE and the ACE scripts before it write one. They differ in their arguments. */
export function eventMention<T extends z.ZodType>(argument: T) {
  return z.object({ id: Id, event_type: Label, trigger: Place, arguments: list(argument), ...REMARKS });
}

export const Negatives = list(z.object({ ...Place.shape, id: Id, ...REMARKS })).transform((negatives) =>
  negatives.map((negative): GivenEvent => ({ ...negative, type: "NA" })),
);

/** What EventSieve writes beside a text, in formats that have no fields of their own for it. */
export const ABOUT_TEXT = { doc_id: Id, lang: Text, negative_triggers: Negatives, partial: Flag };

export function aboutText({ doc_id, lang, partial }: { doc_id?: string; lang?: string; partial?: boolean }) {
  return { documentId: doc_id, lang, partial };
}
