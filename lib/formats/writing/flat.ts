import type { Span } from "@/lib/text/span";
import type { Provenance } from "../document";
import type { Fields } from "../io/json-records";

/** A span in every unit that a format may want, counted from the start of its record. */
export interface Located {
  text: string;
  tokens: Span;
  points: Span;
  units: Span;
}

export interface FlatEntity extends Located {
  id: string;
  type: string;
  head?: Located;
  kept?: Fields;
}

export interface FlatArgument extends Located {
  role: string;
  entityId?: string;
  entityType?: string;
  kept?: Fields;
}

export interface FlatNegative extends Located {
  id: string;
  /** Which of the record's sentences it stands in. */
  sentence: number;
  remarks: Provenance & { attributes?: Record<string, string> };
}

export interface FlatEvent extends FlatNegative {
  eventId?: string;
  type: string;
  arguments: FlatArgument[];
  kept?: Fields;
}

/** Sentences laid end to end as one record of a format. */
export interface Flat {
  id: string;
  text: string;
  /** As they were given. Made on demand, since many formats hold none. */
  words(): string[];
  sentences: Located[];
  events: FlatEvent[];
  negatives: FlatNegative[];
  entities: FlatEntity[];
  partial: true | undefined;
  kept?: Fields;
}
