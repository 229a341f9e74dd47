// The guide's HTTPS: our file for Caddy and the service's settings, with Pebble in the place of Let's Encrypt.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { get } from "node:https";
import { text } from "node:stream/consumers";
import test from "node:test";
import { MICROPHONE, listenTo, played, recordAll, takesOf } from "./support/microphone.js";
import {
  call,
  device,
  eventually,
  folder,
  freePort,
  open,
  press,
  readProject,
  sees,
  serve,
  skipLearning,
  spell,
  stopAfter,
  teacherBy,
} from "./support/index.js";

const NAME = "words.example.org";

/** Starts `program` in `cwd` until the test ends, and gives what reads its log. */
function start(t, cwd, program, flags, env = {}) {
  const child = spawn(program, flags, {
    cwd,
    stdio: ["ignore", "ignore", "pipe"],
    env: { ...process.env, ...env },
  });
  stopAfter(t, () => child.kill("SIGKILL"));
  let log = "";
  child.stderr.on("data", (bytes) => (log += bytes));
  return () => log;
}

/** The status and the body of a request to loopback, with a certificate that must be good. */
const fetchSecurely = (options) =>
  new Promise((resolve, reject) =>
    get({ host: "127.0.0.1", ...options }, async (answer) =>
      resolve([answer.statusCode, await text(answer)]),
    ).on("error", reject),
  );

/** Starts the server with the service's settings, behind Caddy as the guide has it. */
async function school(t, flags) {
  const root = folder({ "teacher-key": "sesame" });
  const settings = readProject("docs/service/hangman-server.conf")
    .replace(/^--(listen|metrics) .*/gm, "")
    .replaceAll("/var/lib/hangman-server", root);
  writeFileSync(`${root}/settings`, settings);
  const server = await serve(t, null, ["--settings", `${root}/settings`, ...flags]);

  const ports = [];
  while (ports.length < 6) ports.push(await freePort());
  const [http, https, acme, management, dns, unused] = ports;
  const certify =
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=pebble -addext subjectAltName=IP:127.0.0.1 -keyout key -out crt";
  execFileSync("openssl", certify.split(" "), { cwd: root, stdio: "ignore" });
  const pebble = {
    listenAddress: `127.0.0.1:${acme}`,
    managementListenAddress: `127.0.0.1:${management}`,
    certificate: "crt",
    privateKey: "key",
    httpPort: http,
    tlsPort: https,
  };
  writeFileSync(`${root}/pebble.json`, JSON.stringify({ pebble }));
  start(t, root, "pebble-challtestsrv", [
    `-dns01=127.0.0.1:${dns}`,
    `-management=127.0.0.1:${unused}`,
    "-defaultIPv6=",
    "-http01=",
    "-https01=",
    "-tlsalpn01=",
  ]);
  start(t, root, "pebble", ["-config=pebble.json", `-dnsserver=127.0.0.1:${dns}`], {
    PEBBLE_VA_NOSLEEP: "1",
    PEBBLE_WFE_NONCEREJECT: "0",
  });
  const fetchRoot = () =>
    fetchSecurely({ port: management, path: "/roots/0", ca: readFileSync(`${root}/crt`) });
  await eventually(fetchRoot);
  const [, ca] = await fetchRoot();

  const [line] = readProject("docs/hosting.md").match(/import \/usr\/share\/[^']*/);
  writeFileSync(`${root}/ours`, readProject("docs/service/Caddyfile").replace("8323", server.web));
  const options = [
    "admin off",
    "default_bind 127.0.0.1",
    `http_port ${http}`,
    `https_port ${https}`,
    `cert_issuer acme https://127.0.0.1:${acme}/dir {`,
    `trusted_roots ${root}/crt`,
    "}",
  ];
  writeFileSync(
    `${root}/Caddyfile`,
    `{\n${options.join("\n")}\n}\n${line.replace(/\/usr\S*/, `${root}/ours`)}\n`,
  );
  const log = start(t, root, "caddy", ["run"], { XDG_DATA_HOME: root, XDG_CONFIG_HOME: root });
  const request = (path, headers = {}, localAddress = "127.0.0.1") =>
    fetchSecurely({
      port: https,
      servername: NAME,
      path,
      ca,
      localAddress,
      headers: { host: `${NAME}:${https}`, ...headers },
    });
  await eventually(async () => (await request("/"))[0] === 200);
  return { server, request, log, https, ca, url: `https://${NAME}:${https}/` };
}

test("behind Caddy, a certificate is got, and a card, a recording and a lesson work at the public address", async (t) => {
  const { server, url } = await school(t, []);
  const { secret } = await call(server, "POST desks", "", { key: "sesame" });
  const { id, revision } = await call(server, "POST desk/classes", secret, { name: "3B", key: "sesame" });
  const update = { action: "update", revision, pupils: [{ name: "Ann" }], leavers: [] };
  const [{ card }] = (await call(server, `POST classes/${id}/pupils`, secret, update)).pupils;

  // Node has checked the certificate. The browser does not know Pebble's root.
  const secure = { ignoreHTTPSErrors: true };
  const teacher = await teacherBy(t, `${url}#desk=${secret}`, { ...secure, ...MICROPHONE });
  const drawn = teacher.waitForRequest(/\/qr$/);
  await teacher.goto(`${url}#/class/${id}/cards`);
  assert.ok((await drawn).postData().includes(`${url}#card=${card}`));
  await sees(teacher, NAME);

  await teacher.goto(`${url}#/class/${id}/homework`);
  await teacher.getByLabel("Type or paste").check();
  await teacher.getByLabel("One word on each line").fill("their");
  await sees(teacher, "1 word");
  const take = await takesOf(teacher);
  await recordAll(teacher, 1);
  await press(teacher, "Done");
  await skipLearning(teacher);
  await teacher.locator(".finish .main").click();
  await teacher.locator(".handout").waitFor();
  const file = await take("their");
  const ann = await open(await listenTo(await device(t, secure)), `${url}#card=${card}`);
  await ann.locator(".choice").click();
  assert.deepEqual(await played(ann, 0), { file, rate: 1 });
  await spell(ann, "their");

  await press(ann, "See how I did");
  await press(ann, "Back");

  await press(teacher, "More");
  await press(teacher, "Open the lesson");
  await teacher.getByLabel("Spelling").check();
  await press(teacher, "Save");
  await ann.getByRole("button", { name: /Today’s lesson/ }).click();
  await sees(ann, "You are ");
  await press(teacher, "Start");
  await spell(ann, "their");
  await sees(teacher, "1 of 1");
});

test("behind Caddy, limits go by the real client, and no secret is logged while the server is down", async (t) => {
  const { server, request, log, https, ca } = await school(t, ["--max-per-ip", "1"]);
  /** The first message to a page at `localAddress`, which claims to be somewhere else. */
  const greeting = (localAddress, claimed) =>
    new Promise((resolve, reject) => {
      const headers = {
        host: `${NAME}:${https}`,
        connection: "upgrade",
        upgrade: "websocket",
        "sec-websocket-version": 13,
        "sec-websocket-key": "AAAAAAAAAAAAAAAAAAAAAA==",
        "x-forwarded-for": claimed,
      };
      get({ host: "127.0.0.1", port: https, servername: NAME, path: "/ws", ca, localAddress, headers })
        .on("error", reject)
        .on("upgrade", (_, socket, head) => {
          stopAfter(t, () => socket.destroy());
          socket.on("error", () => {});
          if (head.length) resolve(`${head}`);
          socket.once("data", (bytes) => resolve(`${bytes}`));
        });
    });
  assert.doesNotMatch(await greeting("127.0.1.1", "192.0.2.1"), /goodbye/);
  assert.match(await greeting("127.0.1.1", "192.0.2.2"), /goodbye/);
  assert.doesNotMatch(await greeting("127.0.1.2", "192.0.2.1"), /goodbye/);

  await server.stop("SIGKILL");
  assert.equal((await request("/desk", { "hangman-secret": "QUOKKA" }))[0], 503);
  // Whatever it logs of that request is in the pipe by the end of the next.
  await request("/");
  assert.match(log(), /certificate obtained successfully/);
  assert.doesNotMatch(log(), /QUOKKA/);
});
