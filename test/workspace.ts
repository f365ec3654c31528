import { eq } from "drizzle-orm";
import { write } from "@/db/connection";
import { documents, importedLabels, imports, sentences } from "@/db/schema/corpus";
import { iterations, promotions, proposals } from "@/db/schema/iterations";
import { projects } from "@/db/schema/projects";
import { indexNewSentences } from "@/db/search-index";
import { addPerson } from "@/lib/auth/people";
import { createToken } from "@/lib/auth/tokens";
import { ensureEventType } from "@/lib/projects/event-types";
import { setMember } from "@/lib/projects/members";
import { createProject, getProject } from "@/lib/projects/projects";
import { fingerprint } from "@/lib/text/fingerprint";
import { openWorkspace } from "@/lib/workspace";
import { tempDir } from "./temp-dir";

export { tempDir };

/** A migrated data folder with one project. It is also the command line's context for `invoke`. */
export function testProject(name = "p", dir = tempDir()) {
  const workspace = openWorkspace(dir);
  return { ...workspace, user: null, project: createProject(workspace.db, { name, lang: "en" }, null) };
}

export function addMember({ db, project }, name, role = "annotator") {
  const person = addPerson(db, { name, email: `${name}@example.test`, role });
  setMember(db, project.id, person.id, role);
  return person;
}

/** A new member, and the header that calls the API as them. */
export function addTokenHolder(workspace, name, role) {
  const person = addMember(workspace, name, role);
  const { token } = createToken(workspace.db, { userId: person.id, name, scope: "write", projectId: null });
  return { person, headers: { authorization: `Bearer ${token}` } };
}

/** Stores sentences split at spaces, where "married/Marry" marks a trigger. Returns their ids. */
export function addSentences({ db, project: { id: projectId } }, role, texts) {
  return write(db, () => {
    const importId = db
      .insert(imports)
      .values({ projectId, name: role, role, finished: true })
      .returning()
      .get().id;
    return texts.map((marked, index) => {
      const documentId = db
        .insert(documents)
        .values({ importId, externalId: `doc-${importId}-${index}` })
        .returning()
        .get().id;
      const parts = marked.split(" ").map((word) => word.split("/"));
      const text = parts.map(([word]) => word).join(" ");
      const tokens = [...text.matchAll(/\S+/g)].map(({ 0: word, index }) => ({
        start: index,
        end: index + word.length,
      }));
      const lemmas = text.toLowerCase().split(" ");
      const row = {
        projectId,
        importId,
        documentId,
        role,
        complete: role !== "corpus",
        fingerprint: fingerprint(text),
        text,
        tokens,
        lemmas,
      };
      const sentenceId = db.insert(sentences).values(row).returning().get().id;
      parts.forEach(([, type], start) => {
        if (!type) return;
        const typeId = ensureEventType(db, projectId, type);
        db.insert(importedLabels)
          .values({ sentenceId, start, end: start + 1, typeId })
          .run();
      });
      indexNewSentences(db);
      return sentenceId;
    });
  });
}

/** Makes a current iteration from `{ sentenceId, start, end?, type, score?, promoted? }`, ranked as given and asked about in reverse. */
export function addIteration({ db, project: { id: projectId } }, labels) {
  return write(db, () => {
    const number = db.select().from(iterations).where(eq(iterations.projectId, projectId)).all().length + 1;
    const parentId = getProject(db, projectId).currentIterationId;
    const iterationId = db
      .insert(iterations)
      .values({ projectId, number, parentId, finishedAt: Date.now() })
      .returning()
      .get().id;
    labels.forEach(({ sentenceId, start, end = start + 1, type, score, promoted }, index) => {
      const typeId = ensureEventType(db, projectId, type);
      const { lemmas } = db.select().from(sentences).where(eq(sentences.id, sentenceId)).get();
      const label = {
        trigger: lemmas.slice(start, end).join(" "),
        iterationId,
        sentenceId,
        start,
        end,
        typeId,
        score: score ?? 1 - (index + 1) / (labels.length + 1),
      };
      db.insert(proposals)
        .values({ ...label, rank: index + 1, askRank: labels.length - index, otherTypeIds: [] })
        .run();
      if (promoted) db.insert(promotions).values(label).run();
    });
    db.update(projects).set({ currentIterationId: iterationId }).where(eq(projects.id, projectId)).run();
    return iterationId;
  });
}
