import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { testProject } from "@/test/workspace";
import { write, writeUnsynced } from "./connection";

const settingsOf = ({ $client: sqlite }) =>
  ["busy_timeout", "synchronous"].map((name) => sqlite.pragma(name, { simple: true }));

test("a write waits for another process's, and runs once", async () => {
  const { db } = testProject();
  const holdLock = `
    const db = new (require("better-sqlite3"))(process.argv[1]);
    db.exec("begin immediate; update projects set name = 'theirs'");
    console.log("locked");
    setTimeout(() => db.exec("commit"), 200);`;
  const other = spawn(process.execPath, ["-e", holdLock, db.$client.name]);
  await once(other.stdout, "data");
  const seen = [];
  write(db, () => seen.push(db.$client.prepare("select name from projects").pluck().get()));
  expect(seen).toEqual(["theirs"]);
});

test("after a batch, even one that fails, writes wait for the lock and for the disk again", () => {
  const { db } = testProject();
  const before = settingsOf(db);
  expect(writeUnsynced(db, () => settingsOf(db))).not.toEqual(before);
  expect(() => writeUnsynced(db, () => db.$client.exec("select * from nowhere"))).toThrow("no such table");
  expect(settingsOf(db)).toEqual(before);
});
