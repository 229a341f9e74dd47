import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import test from "node:test";
import {
  PROJECTOR,
  device,
  folder,
  freePort,
  joinAs,
  open,
  press,
  readProject,
  sees,
  serve,
  stopAfter,
} from "./support/index.js";

/** Starts nginx with the configuration in the docs, and gives the address of the page behind it. */
async function behindNginx(t, server) {
  const [port, root] = [await freePort(), folder()];
  execFileSync(
    "openssl",
    `req -x509 -newkey rsa:2048 -nodes -subj /CN=class.test -keyout site.key -out site.crt`.split(" "),
    { cwd: root, stdio: "ignore" },
  );
  const site = readProject("docs/hosting.md")
    .split("```nginx")[1]
    .split("```")[0]
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace("8323", server.web)
    .replaceAll("/etc/ssl", root);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((kind) => `${kind}_temp_path ${root};`)
    .join(" ");
  writeFileSync(
    `${root}/nginx.conf`,
    `daemon off; master_process off; pid ${root}/pid; error_log stderr notice; events {} http { access_log off; ${scratch} ${site} }`,
  );
  const nginx = spawn("nginx", ["-e", "stderr", "-c", `${root}/nginx.conf`], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  stopAfter(t, () => nginx.kill());
  // It has bound its port by the time that it reports on itself.
  for await (const line of createInterface(nginx.stderr))
    if (line.includes("RLIMIT_NOFILE")) return `https://class.test:${port}/hangman/`;
  assert.fail("nginx did not start");
}

test("a class plays behind nginx, on a sub-path with TLS", async (t) => {
  const url = await behindNginx(t, await serve(t, null, ["--forwarded-for"]));
  const teacher = await open(
    await device(t, { viewport: PROJECTOR, ignoreHTTPSErrors: true }),
    url.slice(0, -1),
  );
  await press(teacher, "Teach a class");
  await teacher.getByLabel("From a file").check();
  // Over nginx's own limit of 1 MB, and quick to read.
  const buffer = Buffer.from(`word,clue\nowl,Bird${`\n${" ".repeat(999)}`.repeat(1100)}`);
  await teacher.locator("[type=file]").setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer });
  await sees(teacher, "Ready to play: 1 word");
  await press(teacher, "Open the class");
  await teacher.locator(".qr").evaluate((image) => image.decode());
  const link = new URL(await teacher.locator(".qr").evaluate((image) => image.src)).searchParams.get("link");
  assert.match(link, new RegExp(`^${url}#join=\\w{8}$`));

  const pupil = await joinAs(await device(t, { ignoreHTTPSErrors: true }), link, "Pupil");
  await press(teacher, "Start");
  await sees(pupil, "Bird");
  await pupil.keyboard.type("owl");
  await sees(teacher, "Solved by 1 of 1");
});
