import { and, eq, isNull } from "drizzle-orm";
import { write } from "@/db/connection";
import { triggerRules } from "@/db/schema/triggers";
import type { ProjectContext } from "@/lib/api/operation";
import { UserError } from "@/lib/errors";
import { requireEventType } from "@/lib/projects/event-types";
import { tally } from "@/lib/instances/tally";
import { rereadRanking } from "@/lib/review/pool";
import { textAt } from "@/lib/text/span";
import { listTriggers } from "./list";

type Rule = Pick<typeof triggerRules.$inferInsert, "isOff" | "words" | "typeId">;

function setRule({ db, project }: ProjectContext, trigger: string, rule: Rule): void {
  write(db, () => {
    db.insert(triggerRules)
      .values({ ...rule, projectId: project.id, trigger })
      .onConflictDoUpdate({ target: [triggerRules.projectId, triggerRules.trigger], set: rule })
      .run();
    if (rule.isOff === false) rereadRanking(db, project.id);
    const saysNothing = and(eq(triggerRules.isOff, false), isNull(triggerRules.words));
    db.delete(triggerRules).where(saysNothing).run();
  });
}

/** With no sentence around them, the lemmatiser takes these verbs for the past of "find", "grind", "lie" and "wind". */
const BASE_FORMS = new Set(["found", "ground", "lay", "wound"]);

/** Splits a phrase as an import would. */
export async function formsOf({ project }: ProjectContext, phrase: string) {
  const { analyze } = await import("@/lib/text/analyze");
  const parts = analyze(phrase, project.lang);
  const words = parts.flatMap(({ tokens }) => tokens.map((token) => textAt(phrase, token).toLowerCase()));
  if (words.length === 0) throw new UserError("A trigger needs at least one word.");
  const lemmas = parts.flatMap((part) => part.lemmas);
  if (BASE_FORMS.has(words[0])) lemmas[0] = words[0];
  return { words, trigger: lemmas.join(" ") };
}

/** The listed trigger that a phrase names: as typed, or else by its lemmas. */
async function knownTrigger(context: ProjectContext, phrase: string): Promise<string> {
  const { triggers } = await listTriggers(context, { order: "trigger", limit: Infinity });
  const find = (wanted: string) => triggers.find(({ trigger }) => trigger === wanted)?.trigger;
  const found = find(phrase.toLowerCase()) ?? find((await formsOf(context, phrase)).trigger);
  if (found === undefined) throw new UserError(`There is no trigger "${phrase}".`, "not-found");
  return found;
}

export async function addTrigger(context: ProjectContext, phrase: string, type?: string): Promise<string> {
  const typeId = type === undefined ? null : requireEventType(context.db, context.project.id, type).id;
  const { instances } = await tally(context.db, context.project.id);
  if (typeId !== null && !instances.some((own) => own.typeId === typeId && own.origin !== "candidate")) {
    throw new UserError(`The model cannot propose ${type} until R has an instance of it; label a few first.`);
  }
  const { words, trigger } = await formsOf(context, phrase);
  setRule(context, trigger, { words, typeId, isOff: false });
  return trigger;
}

export async function switchTrigger(
  context: ProjectContext,
  phrase: string,
  isOff: boolean,
): Promise<string> {
  const trigger = await knownTrigger(context, phrase);
  setRule(context, trigger, { isOff });
  return trigger;
}

export async function removeTrigger(context: ProjectContext, phrase: string): Promise<string> {
  const trigger = await knownTrigger(context, phrase);
  setRule(context, trigger, { words: null, typeId: null });
  return trigger;
}
