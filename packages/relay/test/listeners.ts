import { spawn } from "node:child_process";
import { createDecipheriv, createECDH, hkdfSync, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { smtpPythonPath } from "../../../test/support/programs.js";
import { runSubject } from "../src/outbox/lanes.js";
import { jobRows } from "../src/outbox/repository.js";
import { runDue } from "../src/outbox/runner.js";
import { WORKERS } from "../src/workers/workers.js";
import { eventually, later } from "./world.js";

export const LOOPBACK = { RELAY_ALLOW_NETWORKS: "127.0.0.1/32" };
export const ENGLISH = { language: "en", timeZone: "UTC" };
export const SPANISH = { ...ENGLISH, language: "es" };
export const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000];

/** Moves the clock on, then does the work of a relay whose workers are off. */
export async function after(relay, ms) {
  later(ms);
  await runDue(relay, "wake", WORKERS.wake);
  for (const kind of ["notice", "notice_mail", "reset_mail"]) {
    const ready = () => relay.store.read((db) => jobRows.readySubjects(db, kind, 100));
    for (let subjects = await ready(); subjects.length > 0; subjects = await ready())
      for (const subject of subjects) await runSubject(relay, kind, WORKERS[kind], subject);
  }
}

/** An HTTP server that keeps what it gets, and answers with `status`. It never answers /slow. */
export async function endpoint() {
  const own = { status: 200, got: [], url: "", take: () => own.got.splice(0) };
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    own.got.push({ path: request.url, headers: request.headers, body });
    if (!request.url.startsWith("/slow")) response.writeHead(own.status).end("<b>Its words</b>");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  own.url = `http://127.0.0.1:${server.address().port}`;
  return own;
}

/** A browser's side of Web Push. It decrypts by RFC 8291 itself, not with the relay's library. */
export function subscriber(endpoint) {
  const [pair, auth] = [createECDH("prime256v1"), randomBytes(16)];
  const own = pair.generateKeys();
  const derive = (key, salt, info, bytes) =>
    Buffer.from(hkdfSync("sha256", key, salt, info, bytes));
  const keys = { p256dh: own.toString("base64url"), auth: auth.toString("base64url") };
  return {
    subscription: JSON.stringify({ endpoint, expirationTime: null, keys }),
    decrypt(body) {
      const [salt, theirs] = [body.subarray(0, 16), body.subarray(21, 86)];
      const info = Buffer.concat([Buffer.from("WebPush: info\0"), own, theirs]);
      const secret = derive(pair.computeSecret(theirs), auth, info, 32);
      const decipher = createDecipheriv(
        "aes-128-gcm",
        derive(secret, salt, "Content-Encoding: aes128gcm\0", 16),
        derive(secret, salt, "Content-Encoding: nonce\0", 12),
      ).setAuthTag(body.subarray(-16));
      const padded = Buffer.concat([decipher.update(body.subarray(86, -16)), decipher.final()]);
      return padded.subarray(0, padded.lastIndexOf(2)).toString();
    },
  };
}

/** aiosmtpd, which takes the password "p@ss/word" and refuses mail to nobody@. */
export async function smtpServer(...certificateAndKey) {
  const script = fileURLToPath(new URL("smtp-server.py", import.meta.url));
  const child = spawn(smtpPythonPath, [script, ...certificateAndKey], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const lines = createInterface(child.stdout);
  const { port } = JSON.parse((await once(lines, "line"))[0]);
  const [mails, signIns] = [[], []];
  lines.on("line", (line) => {
    const told = JSON.parse(line);
    ("user" in told ? signIns : mails).push(told);
  });
  return {
    port,
    mails,
    signIns,
    env: {
      RELAY_SMTP_URL: `smtp://relay:p%40ss%2Fword@127.0.0.1:${port}`,
      RELAY_MAIL_FROM: "Card Relay <relay@example.com>",
    },
    /** The oldest mail that was not taken yet. */
    next: () => eventually(() => mails.shift() ?? Promise.reject(new Error("No mail came."))),
    stop: () => child.kill(),
  };
}

export const linkIn = ({ text }) => /http\S+#\w+/.exec(text)?.[0];
