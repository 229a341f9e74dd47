// The real binary, and the folders that it reads.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import net from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { closeDevices } from "./devices.js";

export const ROOT = new URL("../../../", import.meta.url).pathname;
// It may name a real database.
delete process.env.HANGMAN_STATE;

// Folders outlast their tests. Otherwise one would go before its server, and a page's last request would fail.
const scratch = mkdtempSync(join(tmpdir(), "hangman-"));
after(() => rmSync(scratch, { recursive: true, maxRetries: 3 }));

/** A new folder with `files` in it. */
export function folder(files = {}) {
  const path = mkdtempSync(join(scratch, "test-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(path, name), text);
  return path;
}

/** Has `stop` end a server after `test`. The pages go first, since losing it would be an error on their consoles. */
export function stopAfter(test, stop) {
  test.after(() => closeDevices().then(stop));
}

/** Starts the server with a new state file and further `flags`, as homework needs. */
export const serveKept = (test, flags = []) => serve(test, null, ["--state", `${folder()}/state`, ...flags]);

/** Starts the server on `lists`, or on its own, with the page on the port `web` and more in its `env`. */
export async function serve(test, lists, flags = [], web = 0, env = {}) {
  const words = lists ? ["--words", folder(lists)] : [];
  const child = spawn(
    join(ROOT, "target/debug/hangman-server"),
    ["--listen", "127.0.0.1:0", "--web", `127.0.0.1:${web}`, ...words, ...flags],
    { stdio: ["ignore", "pipe", "ignore"], env: { ...process.env, ...env } },
  );
  stopAfter(test, () => child.kill("SIGKILL"));
  const ports = [];
  for await (const line of createInterface(child.stdout))
    if (ports.push(Number(line.match(/:(\d+)/)[1])) === 2) break;
  return {
    tcp: ports[0],
    web: ports[1],
    url: `http://class.test:${ports[1]}/`,
    stop: (signal) => (child.kill(signal), once(child, "exit")),
  };
}

export const readProject = (path) => readFileSync(join(ROOT, path), "utf8");

/** A port for a program that cannot choose its own. */
export async function freePort() {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}
