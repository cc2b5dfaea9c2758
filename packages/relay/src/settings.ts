import { defineSetting, type Environment, type SettingSchema, UsageError } from "@mcp-cards/core";
import { userDataPath } from "@mcp-cards/core/files";
import { isLoopback, listSchema, pathSchema } from "@mcp-cards/core/internal";
import { parseRange } from "@mcp-cards/core/internal/network";
import * as z from "zod";

export type { Environment };

const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"];
const SENDER = /^(?:[^<>\p{Cc}]{1,100}<[^\s<>@,]+@[^\s<>@,]+>|[^\s<>@,]+@[^\s<>@,]+)$/u;

/** A command that every shell can quote. cmd cannot quote `"`, `%`, `!` or a closing backslash. */
export const QuotableWords = z.array(z.string().regex(/^[^"%!\p{Cc}]*[^"%!\p{Cc}\\]$/u)).min(1);

const count = (max = 1_000_000_000): SettingSchema<number> => ({
  expected: `a whole number from 0 to ${max}`,
  parse: (text) => (/^\d+$/.test(text) && Number(text) <= max ? Number(text) : undefined),
});

const HOST_ENTRY =
  /^(https?:\/\/)?(\*\.)?(([\p{L}\p{M}\p{N}_-]+\.)*[\p{L}\p{M}\p{N}_-]+\.?|\[[\da-f:.]+\])(:\d{1,5})?\/?$/u;

// An entry that matches no host would let through the relay that it was meant to deny.
const hostList: SettingSchema<string[]> = {
  expected: "a list of hosts",
  fix: "Write it as relay.example.org,*.example.com. To allow no relay, set RELAY_ALLOW_RELAYS=none.",
  parse(text, name) {
    const entries = listSchema.parse(text.toLowerCase(), name);
    return entries?.every((entry) => HOST_ENTRY.test(entry)) ? entries : undefined;
  },
};

export const SETTINGS = {
  host: defineSetting({
    variable: "HOST",
    description: "The address to listen on. The relay speaks plain HTTP.",
    default: "127.0.0.1",
  }),
  port: defineSetting({
    variable: "PORT",
    description: "The port to listen on.",
    schema: count(65_535),
    default: "7183",
  }),
  dataDir: defineSetting({
    variable: "RELAY_DATA_DIR",
    description: "The folder of relay.db, on a local disk.",
    schema: pathSchema,
    defaultDescription: "mcp-cards/relay in your data folder",
    folder: true,
    prompted: true,
  }),
  databaseUrl: defineSetting({
    variable: "DATABASE_URL",
    description: "A PostgreSQL URL, to use in place of that folder.",
    schema: {
      expected: "a PostgreSQL URL",
      fix: "Write it as postgres://USER:PASSWORD@HOST/DATABASE, percent-encoding any @ / ? or # in the password, or unset it to use SQLite.",
      parse: (text) => (isPostgresUrl(text) ? text : undefined),
    },
    secret: true,
  }),
  publicUrl: defineSetting({
    variable: "RELAY_PUBLIC_URL",
    description:
      "The origin that people use. Required when HOST is not loopback, and behind a proxy. Other Host names are refused.",
    schema: {
      expected: "a scheme and a host alone",
      fix: "Write it as https://relay.example.com, with no path, user or password.",
      parse: originOf,
    },
  }),
  trustedProxies: defineSetting({
    variable: "RELAY_TRUST_PROXY",
    description:
      'Addresses, CIDR ranges or "loopback", with commas: the callers whose forwarded headers count.',
    schema: listSchema,
    default: "",
  }),
  sendsPerMinute: defineSetting({
    variable: "RELAY_SENDS_PER_MINUTE",
    description:
      "The limit for each agent token, and for each address used without one. 0 lifts it.",
    schema: count(),
    default: "60",
  }),
  inboxLimit: defineSetting({
    variable: "RELAY_INBOX_LIMIT",
    description:
      "The most open cards in one inbox. One address, or one account's replies, may fill a tenth. 0 lifts it.",
    schema: count(),
    default: "10000",
  }),
  retentionDays: defineSetting({
    variable: "RELAY_RETENTION_DAYS",
    description: "How long a resolved card is kept. 0 keeps it for ever.",
    schema: count(100_000),
    default: "0",
  }),
  agentCommand: defineSetting({
    variable: "RELAY_AGENT_COMMAND",
    description: "The program that people's set-up commands launch.",
    schema: {
      expected: 'a list of words that every shell can quote, without ", % or !',
      fix: 'Separate them with spaces, or write them as JSON: ["node","/my tools/agent-card/dist/bin.js"].',
      parse: wordsOf,
    },
  }),
  allowedNetworks: defineSetting({
    variable: "RELAY_ALLOW_NETWORKS",
    description:
      "CIDR ranges, with commas, in which the relay may reach private addresses and use plain HTTP.",
    schema: {
      expected: "a list of CIDR ranges",
      fix: "Write it as 10.0.0.0/8,127.0.0.1/32.",
      parse(text, name) {
        const ranges = listSchema.parse(text.toLowerCase(), name)?.map(parseRange);
        return ranges?.every((range) => range !== undefined) ? ranges : undefined;
      },
    },
    default: "",
  }),
  allowedRelays: defineSetting({
    variable: "RELAY_ALLOW_RELAYS",
    description:
      'The only relays to exchange cards with, by host, with commas; "*.example.com" stands for those below it, and "none" for no relay.',
    schema: hostList,
    defaultDescription: "any",
  }),
  deniedRelays: defineSetting({
    variable: "RELAY_DENY_RELAYS",
    description: "Relays to exchange no cards with, written the same way.",
    schema: hostList,
    default: "",
  }),
  smtpUrl: defineSetting({
    variable: "RELAY_SMTP_URL",
    description:
      "The mail server for notices and password resets: smtp://USER:PASSWORD@HOST:587, or smtps:// for port 465. Off loopback it must offer TLS. Unset, the relay sends no e-mail.",
    schema: {
      expected: "an SMTP URL",
      fix: "Write it as smtp://USER:PASSWORD@HOST:587 or smtps://USER:PASSWORD@HOST:465, percent-encoding any @ : / ? # or % in the user or password.",
      parse: (text) => (isSmtpUrl(text) ? text : undefined),
    },
    secret: true,
  }),
  mailFrom: defineSetting({
    variable: "RELAY_MAIL_FROM",
    description: "The address that the relay's e-mail comes from. Required with RELAY_SMTP_URL.",
    schema: {
      expected: "an e-mail address",
      fix: "Write it as relay@example.com, or as Card Relay <relay@example.com>.",
      parse: (text) => SENDER.exec(text)?.[0],
    },
  }),
  logLevel: defineSetting({
    variable: "RELAY_LOG_LEVEL",
    description: `One of ${LOG_LEVELS.join(", ")}.`,
    schema: {
      expected: "a level",
      fix: `Use one of ${LOG_LEVELS.join(", ")}.`,
      parse: (text) => LOG_LEVELS.find((level) => level === text.toLowerCase()),
    },
    default: "info",
  }),
  metricsToken: defineSetting({
    variable: "RELAY_METRICS_TOKEN",
    description: "The bearer token that opens /metrics.",
    schema: {
      expected: "16 or more ASCII characters without spaces",
      fix: "Make one with `openssl rand -hex 24`.",
      parse: (text) => /^[!-~]{16,}$/.exec(text)?.[0],
    },
    secret: true,
  }),
};

type Values = { [Key in keyof typeof SETTINGS]: ReturnType<(typeof SETTINGS)[Key]["read"]> };
export type Settings = Values & { dataDir: string };

export function settingsFrom(env: Environment): Settings {
  const values = Object.fromEntries(
    Object.entries(SETTINGS).map(([key, setting]) => [key, setting.read(env)]),
  ) as Values;
  if (values.smtpUrl && !values.mailFrom) {
    throw new UsageError({
      code: "invalid_setting",
      message: "RELAY_SMTP_URL is set, but RELAY_MAIL_FROM is not.",
      next: "Set it to the address that the relay's mail comes from.",
    });
  }
  return { ...values, dataDir: values.dataDir ?? userDataPath("relay") };
}

// A URL for a Unix socket has a user but no host. An @ after the host means that a password was
// split, and part of it would then show in an error as the host's name.
const isPostgresUrl = (url: string): boolean =>
  /^postgres(ql)?:\/\/[^/?#]*(\/[^@?#]*)?(\?(?:[^=@#]*=[^#]*)?)?$/i.test(url) &&
  URL.canParse(url.replace("@/", "@localhost/"));

function isSmtpUrl(text: string): boolean {
  try {
    const { protocol, hostname, pathname, search, hash, username, password } = new URL(text);
    const isLoginWhole = !decodeURIComponent(username) === !decodeURIComponent(password);
    const isBare = ["", "/"].includes(pathname + search + hash);
    return /^smtps?:$/.test(protocol) && hostname !== "" && isBare && isLoginWhole;
  } catch {
    return false;
  }
}

function originOf(publicUrl: string): string | undefined {
  const url = URL.canParse(publicUrl) ? new URL(publicUrl) : undefined;
  const isOrigin = url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`;
  return isOrigin ? url.origin : undefined;
}

function wordsOf(command: string): string[] | undefined {
  try {
    return QuotableWords.parse(
      command.startsWith("[") ? JSON.parse(command) : command.split(/\s+/),
    );
  } catch {
    return undefined;
  }
}

export function requirePublicUrlIfExposed({ host, publicUrl }: Settings): void {
  if (publicUrl || isLoopback(host)) return;
  throw new UsageError({
    code: "invalid_setting",
    message: `HOST is ${host}, which other machines can reach, but RELAY_PUBLIC_URL is not set.`,
    next: "Set it to the https:// URL that people will use, or set HOST to 127.0.0.1.",
  });
}
