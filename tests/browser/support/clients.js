// Clients with no browser: terminals, bots, and callers of a teacher's routes.

import assert from "node:assert/strict";
import { on } from "node:events";
import net from "node:net";
import { createInterface } from "node:readline";

/** A player over TCP. */
export function terminal(test, server) {
  const socket = net.connect(server.tcp, "127.0.0.1").on("error", () => {});
  test.after(() => socket.destroy());
  const lines = on(createInterface(socket), "line");
  return {
    /** The reply to `line`, in JSON mode. */
    async ask(line) {
      this.send(line);
      return JSON.parse(await this.until('"type":"reply"'));
    },
    send: (line) => socket.write(`${line}\r\n`),
    drop: () => socket.destroy(),
    async until(text) {
      for (;;) {
        const [line] = (await lines.next()).value;
        if (line.includes(text)) return line;
      }
    },
  };
}

/** Sets homework over TCP with further `lines`, and gives the teacher and the pupils' link. */
export async function setByTelnet(t, server, ...lines) {
  const teacher = terminal(t, server);
  ["/json", "/homework", ...lines, "/ping"].forEach(teacher.send);
  const { code, token } = JSON.parse(await teacher.until("homework_opened"));
  await teacher.until("pong");
  return { teacher, link: `${server.url}#join=${code}`, teachersLink: `${server.url}#class=${token}` };
}

/** Sends a `request`, such as "GET desk", to a teacher's route of `server`, and gives the answer. */
export async function call(server, request, secret = "", document = undefined) {
  const [method, path] = request.split(" ");
  const headers = { "hangman-secret": secret, "content-type": "application/json" };
  const body = JSON.stringify(document);
  const response = await fetch(`http://127.0.0.1:${server.web}/${path}`, { method, headers, body });
  assert.ok(response.ok, `${request}: ${response.status}`);
  return response.json();
}

/** A desk with a class called "3B" that has these `names` on its roster. */
export async function deskWith(server, names) {
  const { secret } = await call(server, "POST desks", "", {});
  const { id, revision } = await call(server, "POST desk/classes", secret, { name: "3B" });
  const ask = (method, path, document) => call(server, `${method} classes/${id}${path}`, secret, document);
  const pupils = names.map((name) => ({ name }));
  const view = await ask("POST", "/pupils", { action: "update", revision, pupils, leavers: [] });
  const cards = Object.fromEntries(view.pupils.map(({ name, card }) => [name, card]));
  /** Sets spelling homework of `words`, each a word and its clue. */
  const set = (title, words) => ask("POST", "/homework", { settings: { title, spell: "on" }, words });
  return { ...view, secret, cards, ask, set, link: `${server.url}#desk=${secret}` };
}

/** A terminal in JSON mode that has resumed with `token`, which may be a card. */
export async function botWith(test, server, token) {
  const bot = terminal(test, server);
  await bot.ask("/json");
  assert.equal((await bot.ask(`/resume ${token}`)).event, "resumed");
  return bot;
}

/** Has `bot` type each of `attempts` at a word of its own, and give up any rescue. */
export async function spellAll(bot, attempts) {
  for (const attempt of attempts) {
    assert.equal((await bot.ask("/start")).event, "dealt");
    if ((await bot.ask(attempt)).event === "wrong_spelling") await bot.ask("/stop");
  }
}
