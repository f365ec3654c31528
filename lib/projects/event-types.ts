import { and, desc, eq, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import { write, type Database } from "@/db/connection";
import { eventTypes, guidelines } from "@/db/schema/projects";
import { UserError } from "@/lib/errors";
import { typeKey } from "@/lib/schema/type-names";

/** Each type with its latest guideline; version 0 means that it has none. */
export function listEventTypes(db: Database, projectId: number) {
  const versions = alias(guidelines, "versions");
  const latest = db
    .select({ version: versions.version })
    .from(versions)
    .where(eq(versions.typeId, eventTypes.id));
  return db
    .select({
      id: eventTypes.id,
      name: eventTypes.name,
      colour: eventTypes.colour,
      guideline: sql<string>`coalesce(${guidelines.text}, '')`,
      guidelineVersion: sql<number>`coalesce(${guidelines.version}, 0)`,
    })
    .from(eventTypes)
    .leftJoin(
      guidelines,
      and(
        eq(guidelines.typeId, eventTypes.id),
        eq(guidelines.version, latest.orderBy(desc(versions.version)).limit(1)),
      ),
    )
    .where(eq(eventTypes.projectId, projectId))
    .orderBy(eventTypes.name)
    .all();
}

/** The type that a person means by this name, whatever its case and separators. */
export function requireEventType(db: Database, projectId: number, name: string) {
  const type = listEventTypes(db, projectId).find((each) => typeKey(each.name) === typeKey(name.trim()));
  if (!type) throw new UserError(`There is no event type named "${name}".`, "not-found");
  return type;
}

export function typeNamesById(db: Database, projectId: number): Map<number, string> {
  return new Map(listEventTypes(db, projectId).map(({ id, name }) => [id, name]));
}

export function typeIdsByName(db: Database, projectId: number): Map<string, number> {
  return new Map(listEventTypes(db, projectId).map(({ id, name }) => [name, id]));
}

/** Returns the id of the type of that name, which is made if it is new. */
export function ensureEventType(db: Database, projectId: number, name: string): number {
  return db
    .insert(eventTypes)
    .values({ projectId, name })
    .onConflictDoUpdate({ target: [eventTypes.projectId, eventTypes.name], set: { name } })
    .returning()
    .get().id;
}

/** A changed text becomes the next version. */
export function setGuideline(db: Database, typeId: number, text: string): void {
  write(db, () => {
    const latest = db
      .select()
      .from(guidelines)
      .where(eq(guidelines.typeId, typeId))
      .orderBy(desc(guidelines.version))
      .get();
    if (text === (latest?.text ?? "")) return;
    db.insert(guidelines)
      .values({ typeId, version: (latest?.version ?? 0) + 1, text })
      .run();
  });
}
