import { expect, it } from "vitest";
import { requirePublicUrlIfExposed, settingsFrom } from "./settings.js";

it("needs no settings", () => {
  expect(settingsFrom({ PORT: "" })).toMatchObject({
    host: "127.0.0.1",
    port: 7183,
    sendsPerMinute: 60,
    inboxLimit: 10_000,
    trustedProxies: [],
  });
});

it.each([
  ["PORT", "70000"],
  ["RELAY_INBOX_LIMIT", "-1"],
  ["RELAY_SENDS_PER_MINUTE", "many"],
  ["RELAY_PUBLIC_URL", "relay.example.com"],
  ["RELAY_PUBLIC_URL", "https://me:hunter2@example.com"],
  ["RELAY_PUBLIC_URL", "https://example.com/relay"],
  ["DATABASE_URL", "mysql://me:hunter2@localhost/relay"],
  ["DATABASE_URL", "postgres://me:12/hunter2@localhost/relay"],
  ["DATABASE_URL", "postgres://me:hunter2#1@localhost/relay"],
  ["RELAY_RETENTION_DAYS", "1.5"],
  ["RELAY_AGENT_COMMAND", 'node "a b"'],
  ["RELAY_AGENT_COMMAND", "[]"],
  ["RELAY_AGENT_COMMAND", "[oops"],
  ["RELAY_AGENT_COMMAND", "%APPDATA%/x"],
  ["RELAY_LOG_LEVEL", "loud"],
  ["RELAY_ALLOW_NETWORKS", "10.0.0.0/8,10.1"],
  ["RELAY_SMTP_URL", "https://me:hunter2@mail.example.com"],
  ["RELAY_SMTP_URL", "smtp://me:hunter2%@mail.example.com"],
  ["RELAY_SMTP_URL", "smtp://hunter2@mail.example.com"],
  ["RELAY_SMTP_URL", "smtp://me:hunter2@mail.example.com?secure=false"],
  ["RELAY_MAIL_FROM", "a@example.com, b@example.com"],
  ["RELAY_METRICS_TOKEN", "hunter2"],
])("refuses %s=%s by name, without repeating it", (name, value) => {
  expect(() => settingsFrom({ [name]: value })).toThrow(new RegExp(`^${name}(?!.*hunter2)`));
});

it.each([
  "postgres://me:p%40ss@db.example.com:5432/relay?sslmode=verify-full",
  "postgresql://me@/relay?host=/run/postgresql",
  "postgres:///relay",
])("takes %s", (url) => {
  expect(settingsFrom({ DATABASE_URL: url }).databaseUrl).toBe(url);
});

it("needs a public URL when exposed", () => {
  const check = (env) => () => requirePublicUrlIfExposed(settingsFrom({ HOST: "0.0.0.0", ...env }));
  expect(check({})).toThrow("RELAY_PUBLIC_URL");
  expect(check({ RELAY_PUBLIC_URL: "https://relay.example.com/" })).not.toThrow();
});

it("needs a sender with a mail server", () => {
  const env = { RELAY_SMTP_URL: "smtps://me:p%40ss@mail.example.com:465" };
  expect(() => settingsFrom(env)).toThrow("but RELAY_MAIL_FROM is not");
  const mailFrom = "Card Relay <relay@example.com>";
  expect(settingsFrom({ ...env, RELAY_MAIL_FROM: mailFrom })).toMatchObject({ mailFrom });
});
