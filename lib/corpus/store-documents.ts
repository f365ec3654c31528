import { eq } from "drizzle-orm";
import { imports } from "@/db/schema/corpus";
import { indexNewSentences } from "@/db/search-index";
import type { Document, Provenance } from "@/lib/formats/document";
import { provenanceOf } from "@/lib/formats/reading/annotations";
import type { JobContext } from "@/lib/jobs/context";
import { ensureEventType, listEventTypes } from "@/lib/projects/event-types";
import { writeInBatches } from "@/lib/jobs/batches";
import { SEARCHED_ROLES, type SentenceRole } from "./import-kind";
import type { StoringOutcomes } from "./outcomes";
import { jsonOrNull, type SentenceRow } from "./sentence-row";
import { typeKey } from "@/lib/schema/type-names";

const PENDING_ROWS = 2000;

const earlierProvenance = (label: Provenance) =>
  jsonOrNull(label.origin && label.origin !== "seed" ? provenanceOf(label) : undefined);

/**
 * Inserts one import's documents in batches. Rows are serialised before the lock is taken. Those that an earlier
 * run stored are only counted.
 */
export class DocumentStore {
  readonly outcomes = {
    partial: 0,
    negative: 0,
    "type-matched": 0,
    "model-labelled": 0,
  } satisfies StoringOutcomes;
  triggers = 0;

  private readonly types: Map<string, { id: number; name: string }>;
  private readonly newTypeIds: number[];
  /** What an earlier run stored and this one has yet to pass, with the next document last. */
  private readonly stored: { documentIds: number[]; sentences: number };
  private readonly insertDocument;
  private readonly insertSentence;
  private readonly insertLabel;
  private pending: (() => void)[] = [];

  constructor(
    private readonly context: JobContext,
    private readonly importId: number,
    private readonly role: SentenceRole,
  ) {
    const { db, projectId } = context;
    this.types = new Map(listEventTypes(db, projectId).map((type) => [typeKey(type.name), type]));
    this.newTypeIds = db.select().from(imports).where(eq(imports.id, importId)).get()!.newTypeIds;
    const pluck = (query: string) => db.$client.prepare<[number], number>(query).pluck();
    this.stored = {
      documentIds: pluck("select id from documents where import_id = ? order by id desc").all(importId),
      sentences: pluck("select count(*) from sentences where import_id = ?").get(importId)!,
    };
    // Plain statements: mapping each row through the query builder would cost more than inserting it.
    this.insertDocument = db.$client.prepare(
      "insert into documents (import_id, external_id, lang, extra) values (?, ?, ?, ?)",
    );
    this.insertSentence = db.$client.prepare(
      `insert into sentences (project_id, import_id, role, document_id, complete, external_id, gap, text,
       fingerprint, head, tail, tokens, lemmas, extra) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    );
    this.insertLabel = db.$client.prepare(
      `insert into imported_labels (sentence_id, start, "end", type_id, extra, provenance) values (?, ?, ?, ?, ?, ?)`,
    );
  }

  /** `onStored` gets the document's row id when its batch is written. */
  async add(document: Document<SentenceRow>, onStored?: (documentId: number) => void): Promise<void> {
    const { projectId } = this.context;
    let documentId = 0;
    this.pending.push(() => {
      const { id, lang, extra } = document;
      documentId =
        this.stored.documentIds.pop() ??
        Number(this.insertDocument.run(this.importId, id, lang, jsonOrNull(extra)).lastInsertRowid);
      onStored?.(documentId);
    });
    for (const sentence of document.sentences) {
      const values = this.valuesOf(sentence);
      this.pending.push(() => {
        if (this.stored.sentences-- > 0) return this.storeLabels(null, sentence);
        const { lastInsertRowid } = this.insertSentence.run(
          projectId,
          this.importId,
          this.role,
          documentId,
          values,
        );
        this.storeLabels(Number(lastInsertRowid), sentence);
      });
      if (this.pending.length >= PENDING_ROWS) await this.flush();
    }
  }

  async flush(): Promise<void> {
    const inserts = this.pending;
    this.pending = [];
    await writeInBatches(
      this.context,
      inserts,
      (insert) => insert(),
      () => indexNewSentences(this.context.db),
    );
  }

  private valuesOf({ id, gap, text, partial, columns }: SentenceRow) {
    return [Number(!SEARCHED_ROLES.includes(this.role) && !partial), id, gap, text, ...columns];
  }

  /** Without an id, it only counts them. */
  private storeLabels(sentenceId: number | null, { triggers, negatives = [], partial }: SentenceRow): void {
    if (this.role === "corpus") return;
    const insert = (...values: unknown[]) => sentenceId && this.insertLabel.run(sentenceId, ...values);
    const stored = new Set<string>();
    for (const trigger of triggers) {
      const { start, end, type, extra, origin } = trigger;
      const typeId = this.typeIdOf(type);
      const key = `${start} ${end} ${typeId}`;
      if (stored.has(key)) continue;
      insert(start, end, typeId, jsonOrNull(extra), earlierProvenance(trigger));
      if (this.role !== "noisy" && origin && origin !== "seed" && origin !== "verified")
        this.outcomes["model-labelled"]++;
      stored.add(key);
    }
    for (const negative of negatives)
      insert(negative.start, negative.end, null, null, earlierProvenance(negative));
    this.triggers += stored.size;
    this.outcomes.negative += negatives.length;
    if (partial) this.outcomes.partial++;
  }

  private typeIdOf(name: string): number {
    const { db, projectId } = this.context;
    const known = this.types.get(typeKey(name));
    if (known && known.name !== name) this.outcomes["type-matched"]++;
    if (known) return known.id;
    const id = ensureEventType(db, projectId, name);
    this.types.set(typeKey(name), { id, name });
    this.newTypeIds.push(id);
    db.update(imports).set({ newTypeIds: this.newTypeIds }).where(eq(imports.id, this.importId)).run();
    return id;
  }
}
