import path from "node:path";
import Sqlite from "better-sqlite3";
import type { Marked } from "../data/articles";
import { usageDuring } from "../process-tree";
import { python } from "../python";
import { send } from "../review/client";
import { type Tool, withServer } from "./tool";

const TOKEN = "benchmark-only";
const LABEL_CONFIG = `<View><Labels name="event" toName="text"><Label value="Event"/></Labels><Text name="text" value="$text"/></View>`;
const OFFLINE = {
  COLLECT_ANALYTICS: "false",
  LATEST_VERSION_CHECK: "false",
  SENTRY_DSN: "",
  FRONTEND_SENTRY_DSN: "",
};
const ARGUMENTS =
  `start --no-browser --internal-host 127.0.0.1 --log-level ERROR --username rater@example.test
  --password ${TOKEN} --user-token ${TOKEN} --enable-legacy-api-token`.split(/\s+/);

const resultOf = ({ text, start, end }: Marked) => [
  {
    from_name: "event",
    to_name: "text",
    type: "labels",
    value: { start, end, text: text.slice(start, end), labels: ["Event"] },
  },
];

/** Copies the first annotation to each task that has none, with that task's span. Tasks are numbered from 1. */
function labelAll(dir: string, sentences: Marked[]): void {
  const db = new Sqlite(path.join(dir, "label_studio.sqlite3"));
  const own = ["id", "unique_id", "task_id", "result"];
  const others = (db.pragma("table_info(task_completion)") as { name: string }[])
    .filter(({ name }) => !own.includes(name))
    .map(({ name }) => `"${name}"`);
  const copy = db.prepare(
    `insert into task_completion (task_id, result, ${others}) select :task, :result, ${others} from task_completion
     where id = 1 and not exists (select 1 from task_completion where task_id = :task)`,
  );
  db.transaction(() => {
    sentences.forEach((sentence, n) => copy.run({ task: n + 1, result: JSON.stringify(resultOf(sentence)) }));
    db.exec("update task set is_labeled = 1, total_annotations = 1");
  })();
  db.close();
}

/** On SQLite, as `pip install` leaves it, with one request for the whole import and one for the export. */
export const labelStudio: Tool = (dir, sentences, turns) => {
  const command = python("label-studio");
  const args = [path.join(path.dirname(command), "label-studio"), ...ARGUMENTS];
  const env = { ...process.env, ...OFFLINE, LABEL_STUDIO_BASE_DATA_DIR: dir };
  return withServer({ command, args, env }, async ({ url, pid, startSeconds }) => {
    const call = (method: string, endpoint: string, input?: object) =>
      send(method, `${url}/api/${endpoint}`, { authorization: `Token ${TOKEN}` }, JSON.stringify(input));
    await call("POST", "projects", { title: "bench", label_config: LABEL_CONFIG });
    const tasks = sentences.map(({ id, text }) => ({ data: { id, text } }));
    const imported = await usageDuring(pid, () => call("POST", "projects/1/import", tasks));
    const next = [];
    while (next.length < turns) {
      const { answer, ms } = await call("GET", "projects/1/next");
      const { id } = JSON.parse(answer);
      await call("POST", `tasks/${id}/annotations`, { result: resultOf(sentences[id - 1]) });
      next.push(ms);
    }
    labelAll(dir, sentences);
    let answer = "";
    const cost = await usageDuring(
      pid,
      async () => ({ answer } = await call("GET", "projects/1/export?exportType=JSON")),
    );
    return {
      start: startSeconds,
      import: imported,
      next,
      export: cost,
      exported: answer.match(/"labels":\s*\[\s*"Event"/g)?.length ?? 0,
    };
  });
};
