import { type Database, write } from "@/db/connection";
import { documents, imports, sentences } from "@/db/schema/corpus";
import { iterations } from "@/db/schema/iterations";
import { addPerson } from "@/lib/auth/people";
import { movePointer } from "@/lib/iterations/iterations";
import { ensureEventType } from "@/lib/projects/event-types";
import { setMember } from "@/lib/projects/members";
import { createProject } from "@/lib/projects/projects";
import { analyze } from "@/lib/text/analyze";
import { openWorkspace } from "@/lib/workspace";

const TYPES = 168;
const WORDS = 2000;
const CANDIDATES_A_SENTENCE = 4;
const TEXT =
  "Late on the third day the garrison gave up the harbour and withdrew along the coast to the old fort.";

/** It is in this many sentences, spread evenly, whatever the size of the project. */
export const RARE_WORD = "dyke";
const RARE_SENTENCES = 5;

/** An iteration without a model, to hang generated candidates on. */
export function addCurrentIteration(db: Database, projectId: number): number {
  const { id } = db
    .insert(iterations)
    .values({ projectId, number: 1, finishedAt: Date.now() })
    .returning()
    .get();
  movePointer(db, projectId, id);
  return id;
}

/** The project "p", with one annotator and this many ranked candidates. They are copies, since text does not matter here. */
export function projectWithCandidates(dir: string, candidates: number) {
  const { db } = openWorkspace(dir);
  return write(db, () => {
    const projectId = createProject(db, { name: "p", lang: "en" }, null).id;
    const personId = addPerson(db, { name: "rater1", email: "rater1@example.test", role: "annotator" }).id;
    setMember(db, projectId, personId, "annotator");
    for (let type = 1; type <= TYPES; type++) ensureEventType(db, projectId, `Type ${type}`);

    const importId = db
      .insert(imports)
      .values({ projectId, name: "corpus", finished: true })
      .returning()
      .get().id;
    const documentId = db.insert(documents).values({ importId, externalId: "corpus" }).returning().get().id;
    const [{ tokens, lemmas }] = analyze(TEXT, "en");
    db.insert(sentences)
      .values({
        projectId,
        importId,
        documentId,
        role: "corpus",
        fingerprint: "0",
        text: TEXT,
        tokens,
        lemmas,
      })
      .run();
    const iterationId = addCurrentIteration(db, projectId);

    // Multiplying by a prime scatters the ranks over the sentences, as a real ranking does.
    db.$client.exec(`
      create temp table n as
        with recursive up(i) as (select 0 union all select i + 1 from up where i < ${candidates - 1}) select i from up;
      insert into sentences (project_id, import_id, document_id, role, fingerprint, text, tokens, lemmas)
        select project_id, import_id, document_id, role, i, text, tokens, lemmas
        from n, (select * from sentences where id = 1) where i between 1 and ${candidates / CANDIDATES_A_SENTENCE - 1};
      update sentences set text = replace(text, 'fort', '${RARE_WORD}')
        where id % ${candidates / CANDIDATES_A_SENTENCE / RARE_SENTENCES} = 0;
      insert into proposals (iteration_id, sentence_id, start, "end", type_id, score, rank, ask_rank, other_type_ids, trigger)
        select ${iterationId}, 1 + i / ${CANDIDATES_A_SENTENCE}, i % ${CANDIDATES_A_SENTENCE},
          i % ${CANDIDATES_A_SENTENCE} + 1, 1 + i % ${TYPES}, 1 - rank / ${candidates + 1}.0, rank, rank, '[1,2,3]', 'w' || (i % ${WORDS})
        from (select i, 1 + i * 7919 % ${candidates} as rank from n);
      drop table n;`);
    return { db, projectId, personId };
  });
}
