import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { hashPassword } from "better-auth/crypto";
import { setPassword } from "@/lib/auth/people";
import { DIST } from "@/lib/package";

export const PASSWORD = "a test password";

export function spawnCli(dataDir, args, env = {}) {
  return spawn(process.execPath, [join(DIST, "eventsieve.js"), ...args], {
    env: { ...process.env, EVENTSIEVE_DATA: dataDir, ...env },
  });
}

/** Runs the bundled command line to its end. */
export async function runCli(dataDir, args, env = {}) {
  const child = spawnCli(dataDir, args, env);
  child.stdin.end();
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "exit"),
  ]);
  return { code, stdout, stderr };
}

/** The --json result of a command that must succeed. */
export async function cliJson(dataDir, args, env = {}) {
  const { code, stdout, stderr } = await runCli(dataDir, [...args, "--json"], env);
  if (code !== 0) throw new Error(`eventsieve ${args.join(" ")} failed: ${stderr}`);
  return JSON.parse(stdout);
}

/** The --json result of a command that goes on running. */
export async function firstJson(stdout) {
  let printed = "";
  for await (const line of createInterface(stdout)) {
    printed += line;
    if (line === "}") break;
  }
  return JSON.parse(printed);
}

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Starts `eventsieve serve` on a free port, unless `args` name one. `link` is the first admin's, if there is none. */
export async function startServer(dataDir, args = [], env = {}) {
  const child = spawnCli(dataDir, ["serve", "--port", "0", "--json", ...args], env);
  let log = "";
  child.stderr.on("data", (text) => {
    log += text;
    process.stderr.write(text);
  });
  const exited = once(child, "exit");
  const stop = async (signal = "SIGTERM") => {
    child.kill(signal);
    return (await exited)[0];
  };
  return { ...(await firstJson(child.stdout)), stop, log: () => log };
}

/** Hashing is slow on purpose, and most tests sign nobody in. */
let passwordHash;

/** Lets a person sign in with PASSWORD. */
export async function givePassword({ db }, person) {
  setPassword(db, person.id, await (passwordHash ??= hashPassword(PASSWORD)));
  return person;
}

/** Signs in over HTTP, and returns a function that calls the API with that session. */
export async function signIn(url, { email }) {
  const session = await fetch(`${url}/api/v1/auth/sign-in/email`, {
    method: "POST",
    headers: { "content-type": "application/json", origin: url },
    body: JSON.stringify({ email, password: PASSWORD }),
  });
  if (!session.ok) throw new Error(`Could not sign in: ${await session.text()}`);
  const cookie = session.headers.getSetCookie().map((each) => each.split(";")[0]);
  return apiCaller(url, { cookie: cookie.join("; ") });
}

export function apiCaller(url, headers = {}) {
  return async (method, path, body) => {
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: { "content-type": "application/json", ...headers },
      body: body && JSON.stringify(body),
    });
    return { status: response.status, body: await response.json() };
  };
}
