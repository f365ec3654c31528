import Sqlite from "better-sqlite3";
import { eq } from "drizzle-orm";
import { write, type Database } from "@/db/connection";
import { imports } from "@/db/schema/corpus";
import { eventTypes } from "@/db/schema/projects";
import { forbidResuming } from "@/lib/corpus/imports";
import { UserError } from "@/lib/errors";
import { requireNoIteration } from "@/lib/iterations/iterations";
import { ensureEventType, listEventTypes, setGuideline } from "@/lib/projects/event-types";
import { ACE_PRESET } from "./ace-preset";
import { typeKey } from "./type-names";

export function getType(db: Database, projectId: number, typeId: number) {
  const type = listEventTypes(db, projectId).find(({ id }) => id === typeId);
  if (!type) throw new UserError(`There is no event type ${typeId}.`, "not-found");
  return type;
}

function requireFreeName(db: Database, projectId: number, name: string, ownId?: number): void {
  const taken = listEventTypes(db, projectId).find(
    (type) => type.id !== ownId && typeKey(type.name) === typeKey(name),
  );
  if (taken) throw new UserError(`There is a type named ${taken.name} already.`, "conflict");
}

export function addType(db: Database, projectId: number, name: string, guideline: string): number {
  return write(db, () => {
    requireFreeName(db, projectId, name);
    const id = ensureEventType(db, projectId, name);
    setGuideline(db, id, guideline);
    return id;
  });
}

interface Changes {
  name?: string;
  colour?: string | null;
  guideline?: string;
}

/** Labels and models refer to a type by its id, so a new name holds everywhere at once. */
export function changeType(db: Database, projectId: number, typeId: number, changes: Changes): void {
  write(db, () => {
    const type = getType(db, projectId, typeId);
    const { name = type.name, colour = type.colour, guideline = type.guideline } = changes;
    requireFreeName(db, projectId, name, typeId);
    if (name !== type.name) {
      // Iterations and imports know types by name until they have finished.
      requireNoIteration(db, projectId);
      forbidResuming(db, eq(imports.projectId, projectId));
    }
    db.update(eventTypes).set({ name, colour }).where(eq(eventTypes.id, typeId)).run();
    setGuideline(db, typeId, guideline);
  });
}

/** Returns false, and deletes nothing, if any row still points at the type. */
export function deleteTypeIfUnused(db: Database, typeId: number): boolean {
  try {
    db.delete(eventTypes).where(eq(eventTypes.id, typeId)).run();
    return true;
  } catch (error) {
    if (error instanceof Sqlite.SqliteError && error.code === "SQLITE_CONSTRAINT_FOREIGNKEY") return false;
    throw error;
  }
}

/** A type that the project has already, also by its subtype alone, keeps its name and any guideline. Counts the new ones. */
export function addAcePreset(db: Database, projectId: number): number {
  return write(db, () => {
    const known = new Map(listEventTypes(db, projectId).map((type) => [typeKey(type.name), type]));
    let added = 0;
    for (const [name, guideline] of Object.entries(ACE_PRESET)) {
      const type = known.get(typeKey(name)) ?? known.get(typeKey(name.split(":")[1]));
      if (!type) added++;
      if (!type?.guideline) setGuideline(db, type?.id ?? ensureEventType(db, projectId, name), guideline);
    }
    return added;
  });
}
