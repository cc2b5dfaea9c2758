import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { binOf, start } from "../../../test/support/commands.js";
import { tempFolder } from "../../../test/support/folders.js";
import { opensslPath, smtpPythonPath } from "../../../test/support/programs.js";
import { backUp } from "../src/backup/backup.js";
import { restore } from "../src/backup/restore.js";
import { resetAccount, setDisabled } from "../src/identity/accounts.js";
import { findLink } from "../src/identity/links.js";
import { replacePassword } from "../src/identity/sessions.js";
import { CHOICES, listChannels, removeChannel, setChoices } from "../src/notices/channels.js";
import { emailIn, proposeAddress, verifyAddress } from "../src/notices/email-address.js";
import { addBrowser, addWebhook } from "../src/notices/endpoints.js";
import { askForReset } from "../src/notices/password-reset.js";
import { settingsFrom } from "../src/settings.js";
import { DATABASES } from "./databases.js";
import {
  after,
  ENGLISH,
  endpoint,
  HOUR,
  LOOPBACK,
  linkIn,
  MINUTE,
  SPANISH,
  smtpServer,
  subscriber,
} from "./listeners.js";
import { PASSWORD, signedIn, visitor } from "./visitor.js";
import { later, world } from "./world.js";

// notices.test.ts runs these, so that the two share one PostgreSQL, and keeps the workers off.

it.each([
  [" Ana@Example.COM ", "Ana@example.com"],
  ["Ana Ruiz <ana+cards@example.com>", "ana+cards@example.com"],
  ["mailto:o'neil@example.com", "o'neil@example.com"],
  ["ana@españa.example", "ana@xn--espaa-rta.example"],
])("reads the address %s", (typed, address) => expect(emailIn(typed)).toBe(address));

it("takes one plain address or none", () => {
  const piece = fc.constantFrom(...'<>,;"(): \n\r\0@', "ana", "ana@example.com", "Bcc:", "ñ");
  const typed = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(""));
  const holds = (text) => {
    try {
      expect(emailIn(text)).toMatch(/^[a-z]+@[a-z\d.-]+$/);
    } catch (error) {
      expect(error.code).toBe("bad_email");
    }
  };
  fc.assert(fc.property(typed, holds), { numRuns: 1000 });
});

describe.skipIf(!smtpPythonPath)("with a real SMTP server", () => {
  let smtp;
  beforeAll(async () => {
    smtp = await smtpServer();
  });
  afterAll(() => smtp.stop());
  afterEach(() => expect(smtp.mails.splice(0)).toEqual([]));

  async function verified(relay, who, address) {
    await proposeAddress(relay, who.person, ENGLISH, address);
    await verifyAddress(relay, who.person, linkIn(await smtp.next()));
    return (await listChannels(relay, who.person))[0];
  }
  async function resetLink(relay, address) {
    await askForReset(relay, address, {});
    await after(relay, 0);
    return linkIn(await smtp.next());
  }
  const works = (relay, link) =>
    findLink(relay, "sign-in", link.split("#")[1]).then(Boolean, () => false);

  it("verifies an address with the password and a code, and only then mails it notices", async () => {
    const { relay, origin, leave, ana, ben, eve } = await world(smtp.env);
    const browser = await signedIn([origin], ben);
    const email = "ben@example.com";
    const refused = await browser.post("/notices/email", { email, confirmation: "wrong" });
    expect([refused.status, refused.text.includes(email)]).toEqual([403, true]);
    await browser.post("/notices/email", { email, confirmation: PASSWORD });
    const first = await smtp.next();
    expect(first).toMatchObject({ to: [email], headers: { from: smtp.env.RELAY_MAIL_FROM } });
    expect(first.text).not.toContain("Ben");
    await leave(ana, ben);
    await askForReset(relay, email, {});
    await after(relay, HOUR + 1);

    const confirm = (code) => browser.post("/notices/confirm", { code });
    expect((await confirm(linkIn(first))).problem).toMatch(/wrong or has expired/);
    const [{ id }] = await listChannels(relay, ben.person);
    await browser.post(`/notices/${id}/test`);
    const link = linkIn(await smtp.next());
    expect((await visitor([origin]).get(new URL(link).pathname)).to).toMatch(/^\/sign-in/);
    await expect(verifyAddress(relay, eve.person, link)).rejects.toThrow("No address is waiting");
    expect((await confirm(` ${link.slice(-8, -4)} ${link.slice(-4)} `)).to).toMatch(/verified/);
    expect((await browser.get("/account")).text).toMatch(/reset your password:.*ben@example/);

    const card = await leave(ana, ben, { title: "Private" });
    await after(relay, MINUTE);
    const plain = await smtp.next();
    expect(plain.text).toMatch(new RegExp(`^1 new card\n${origin}/cards/${card}\n\nTo change`));
    expect(JSON.stringify(plain)).not.toMatch(/Private|Ana/);
    await setChoices(relay, ben.person, id, CHOICES, SPANISH);
    const title = "=?utf-8?q?=0D=0ABcc:_eve@example.com?= <b>Año</b>";
    await leave(ana, ben, { title });
    await after(relay, MINUTE);
    const titled = await smtp.next();
    expect(titled.text).toContain(`\nNueva · Ana: ${title}\n`);
    expect(JSON.stringify([titled.headers, titled.to])).not.toMatch(/eve@|Año|Ana/);
    expect(titled.headers).toMatchObject({
      subject: "1 tarjeta nueva · Card Relay",
      "content-type": expect.stringMatching(/^text\/plain/),
    });
  });

  it("resets a password once, and answers alike for every address", async () => {
    const { relay, origin, ben, eve } = await world(smtp.env);
    const [old, stranger] = [await signedIn([origin], ben), visitor([origin])];
    await verified(relay, ben, "ben@example.com");
    await verified(relay, eve, "eve@example.com");
    await setDisabled(relay, "Eve", true);
    const answers = new Set();
    for (const email of ["eve@example.com", "none@example.com", "BEN@example.com"]) {
      const tries = [];
      for (let count = 0; count < 4; count++) {
        const { status, to, problem } = await stranger.post("/forgot", { email });
        tries.push([status, to, problem]);
      }
      answers.add(JSON.stringify(tries));
    }
    expect([...answers]).toEqual([expect.stringMatching(/reset_asked.*too often/)]);
    await after(relay, 0);
    const link = linkIn(await smtp.next());
    expect(link).toMatch(new RegExp(`^${origin}/sign-in/link#`));
    await stranger.get("/sign-in/link");
    expect((await stranger.post("/sign-in/open", { link })).text).toContain("Ben");
    await stranger.redeem(link, { password: "a new long password" });
    expect([await stranger.isSignedIn(), await old.isSignedIn()]).toEqual([true, false]);
    expect(await works(relay, link)).toBe(false);
  });

  it.for(DATABASES)("ends a reset link with its reason, on $name", async (database, { skip }) => {
    skip(database.isMissing);
    const { relay, env, ben } = await world({ ...smtp.env, ...(await database.empty()) });
    const { accountId } = ben.person;
    const backup = join(tempFolder(), "relay.backup");
    const ends = [
      () => later(HOUR),
      () => relay.store.write({}, (tx) => replacePassword(tx, accountId, null)),
      () => verified(relay, ben, "next@example.com"),
      () => resetAccount(relay, "Ben"),
      async ({ id }) => {
        await backUp(settingsFrom(env), backup);
        await removeChannel(relay, ben.person, id);
        await restore(settingsFrom(env), backup, { force: true });
      },
    ];
    for (const [number, end] of ends.entries()) {
      const channel = await verified(relay, ben, `ben${number}@example.com`);
      const link = await resetLink(relay, channel.target);
      expect(await works(relay, link)).toBe(true);
      await end(channel);
      expect(await works(relay, link), String(end)).toBe(false);
    }
    expect(await listChannels(relay, ben.person)).toEqual([]);
  });

  it("ends a code with the password that asked for it", async () => {
    const { relay, ben } = await world(smtp.env);
    await verified(relay, ben, "ben@example.com");
    await proposeAddress(relay, ben.person, ENGLISH, "intruder@example.com");
    const link = linkIn(await smtp.next());
    await relay.store.write({}, (tx) => replacePassword(tx, ben.person.accountId, null));
    await expect(verifyAddress(relay, ben.person, link)).rejects.toThrow("No address is waiting");
    expect(await listChannels(relay, ben.person)).toMatchObject([{ label: "ben@example.com" }]);
  });

  // A library that is loaded lazily can have other exports once it is bundled.
  it("sends by mail, webhook and push from the built command", async () => {
    const [{ relay, env, ben }, hook] = [
      await world({ ...LOOPBACK, ...smtp.env }),
      await endpoint(),
    ];
    const { match } = await start(binOf("relay"), [], {
      env: { ...env, PORT: "0" },
      ready: /http\S+/,
    });
    const browser = await signedIn([match[0]], ben);
    await verified(relay, ben, "ben@example.com");
    await addWebhook(relay, ben.person, ENGLISH, { kind: "webhook", url: hook.url, token: "" });
    await addBrowser(relay, ben.person, ENGLISH, { ...subscriber(`${hook.url}/p`), label: "Edge" });
    for (const { id, kind } of await listChannels(relay, ben.person))
      expect((await browser.post(`/notices/${id}/test`)).to, kind).toBe("/notices?done=tested");
    expect([hook.got.length, (await smtp.next()).headers.subject]).toEqual([
      2,
      "Test notice · Card Relay",
    ]);
  });

  it("leaves no connection to a server that keeps its half open", async () => {
    const server = createServer({ allowHalfOpen: true }).listen(0, "127.0.0.1");
    await once(server, "listening");
    onTestFinished(() => void server.close());
    const RELAY_SMTP_URL = `smtp://127.0.0.1:${server.address().port}`;
    const { relay, ben } = await world({ ...smtp.env, RELAY_SMTP_URL });
    const sending = proposeAddress(relay, ben.person, ENGLISH, "ben@example.com");
    const [socket] = await once(server, "connection");
    socket.on("error", () => {}).write("554 No\r\n");
    expect((await sending).reason).toBe("smtp_refused");
    // A write to a socket that is gone is answered with a reset. nodemailer would wait five seconds.
    await vi.waitFor(() => expect(socket.write("x") && socket.writable).toBe(false), 3000);
  });

  it("limits the codes that a mailbox gets, that an account sends, and that it guesses", async () => {
    const { relay, ana, ben } = await world(smtp.env);
    const tooOften = { code: "done_too_often" };
    const propose = async (who, address) => {
      await proposeAddress(relay, who.person, ENGLISH, address);
      return smtp.next();
    };
    for (let count = 0; count < 5; count++) await propose(ana, `eve+${count}@example.com`);
    await expect(propose(ben, "E.ve@example.com")).rejects.toMatchObject(tooOften);
    for (let count = 0; count < 4; count++) await propose(ana, `ana${count}@example.com`);
    const link = linkIn(await propose(ana, "ana@example.com"));
    await expect(propose(ana, "other@example.com")).rejects.toMatchObject(tooOften);
    for (let count = 0; count < 10; count++)
      await expect(verifyAddress(relay, ana.person, "1")).rejects.toThrow("wrong");
    await expect(verifyAddress(relay, ana.person, link)).rejects.toMatchObject(tooOften);
  });

  it.skipIf(!opensslPath)(
    "sends nothing in the clear off loopback, and logs no secret",
    async () => {
      const cwd = tempFolder();
      const flags = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mail";
      execFileSync(opensslPath, `${flags} -out cert -keyout key`.split(" "), {
        cwd,
        stdio: "ignore",
      });
      const selfSigned = await smtpServer(join(cwd, "cert"), join(cwd, "key"));
      onTestFinished(selfSigned.stop);
      const { relay, ben } = await world({ ...smtp.env, RELAY_LOG_LEVEL: "debug" });
      const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
      onTestFinished(() => stderr.mockRestore());
      const reasonAt = async (smtpUrl, name) => {
        relay.settings.smtpUrl = smtpUrl;
        return (await proposeAddress(relay, ben.person, ENGLISH, `${name}@example.com`))?.reason;
      };
      smtp.signIns.length = 0;
      // 127.1 is 127.0.0.1, in a spelling that the relay does not count as loopback.
      for (const { port } of [smtp, selfSigned])
        expect(await reasonAt(`smtp://relay:hunter2@127.1:${port}`, "a")).toBe("smtp_tls");
      expect(await reasonAt(`smtps://relay:hunter2@127.0.0.1:${smtp.port}`, "b")).toBe("smtp_tls");
      expect([...smtp.signIns, ...selfSigned.signIns]).toEqual([]);
      expect(await reasonAt(`smtp://relay:hunter2@127.0.0.1:${smtp.port}`, "c")).toBe(
        "smtp_sign_in",
      );
      expect(await reasonAt(smtp.env.RELAY_SMTP_URL, "nobody")).toBe("smtp_refused");
      for (const [greet, reason] of [
        [(socket) => socket.destroy(), "smtp_unreachable"],
        [() => relay.stopping.abort(), "timed_out"],
      ]) {
        const server = createServer(greet).listen(0, "127.0.0.1");
        await once(server, "listening");
        onTestFinished(() => void server.close());
        expect(await reasonAt(`smtp://127.0.0.1:${server.address().port}`, "d")).toBe(reason);
      }
      const logged = stderr.mock.calls.join();
      expect(logged).toContain("smtp_sign_in");
      expect(logged).not.toMatch(/hunter2|example\.com|No such user/);
    },
  );
});
