import { and, desc, eq, getTableColumns } from "drizzle-orm";
import { type Database, write } from "@/db/connection";
import { tokens, users } from "@/db/schema/auth";
import { projects } from "@/db/schema/projects";
import { isDiskFull, UserError } from "@/lib/errors";
import type { Person } from "./roles";
import { hashOf, newSecret } from "./secret";

export type TokenLimits = Pick<typeof tokens.$inferSelect, "id" | "scope" | "projectId">;

/** Noting every use would make each read wait for the write lock. */
const LAST_USED_GRAIN_MS = 60 * 60 * 1000;

export function createToken(
  db: Database,
  details: Omit<TokenLimits, "id"> & { userId: string; name: string },
) {
  const token = `es_${newSecret()}`;
  const { id } = db
    .insert(tokens)
    .values({ ...details, tokenHash: hashOf(token) })
    .returning()
    .get();
  return { id, token };
}

const isOwnedBy = (userId?: string) => (userId === undefined ? undefined : eq(tokens.userId, userId));

/** Without `userId`, everybody's. */
export function listTokens(db: Database, userId?: string) {
  return db
    .select({ ...getTableColumns(tokens), email: users.email, project: projects.name })
    .from(tokens)
    .innerJoin(users, eq(users.id, tokens.userId))
    .leftJoin(projects, eq(projects.id, tokens.projectId))
    .where(isOwnedBy(userId))
    .orderBy(desc(tokens.id))
    .all();
}

export function revokeToken(db: Database, id: number, userId?: string): void {
  const { changes } = db
    .delete(tokens)
    .where(and(eq(tokens.id, id), isOwnedBy(userId)))
    .run();
  if (changes === 0) throw new UserError(`There is no token ${id}.`, "not-found");
}

/** A token acts as its owner, with the roles that they have now. */
export function holderOf(db: Database, secret: string): { user: Person; token: TokenLimits } {
  const found = db
    .select({ user: users, token: tokens })
    .from(tokens)
    .innerJoin(users, eq(users.id, tokens.userId))
    .where(eq(tokens.tokenHash, hashOf(secret)))
    .get();
  if (!found) throw new UserError("The token is unknown or was revoked.", "unauthenticated");
  if (Date.now() - (found.token.lastUsedAt ?? 0) > LAST_USED_GRAIN_MS) {
    try {
      write(db, () =>
        db.update(tokens).set({ lastUsedAt: Date.now() }).where(eq(tokens.id, found.token.id)).run(),
      );
    } catch (error) {
      // Reading goes on while the disk is full.
      if (!isDiskFull(error)) throw error;
    }
  }
  return found;
}
