import { UsageError } from "@mcp-cards/core";
import { userDataPath } from "@mcp-cards/core/files";
import { isLoopback, resolvePathSetting } from "@mcp-cards/core/internal";
import { parseRange, type Range } from "@mcp-cards/core/internal/network";
import * as z from "zod";

export type Environment = Record<string, string | undefined>;

export interface Settings {
  host: string;
  port: number;
  dataDir: string;
  /** PostgreSQL, which then takes the place of `dataDir`. */
  databaseUrl: string | undefined;
  /** An origin, such as `https://relay.example.com`. */
  publicUrl: string | undefined;
  trustedProxies: string[];
  /** 0 lifts the limit. */
  sendsPerMinute: number;
  /** 0 lifts the limit. */
  inboxLimit: number;
  /** 0 keeps resolved cards for ever. */
  retentionDays: number;
  /** The words that start agent-card in people's set-up commands. */
  agentCommand: string[] | undefined;
  logLevel: string;
  /** Opens /metrics. */
  metricsToken: string | undefined;
  /** Where the relay may reach private addresses, and use plain HTTP. */
  allowedNetworks: Range[];
  /** Relays by host, such as `relay.example.com`. Undefined allows all that are not denied. */
  allowedRelays: string[] | undefined;
  deniedRelays: string[];
  /** Without it, the relay sends no e-mail. */
  smtpUrl: string | undefined;
  mailFrom: string | undefined;
}

const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"];
const MIN_METRICS_TOKEN = 16;

/** A command that every shell can quote. cmd cannot quote `"`, `%`, `!` or a closing backslash. */
export const QuotableWords = z.array(z.string().regex(/^[^"%!\p{Cc}]*[^"%!\p{Cc}\\]$/u)).min(1);

const badSetting = (message: string, next: string): UsageError =>
  new UsageError({ code: "invalid_setting", message, next });

export function settingsFrom(env: Environment): Settings {
  const text = (name: string): string | undefined => env[name]?.trim() || undefined;
  const count = (name: string, fallback: number, max = 1_000_000_000): number => {
    const value = text(name) ?? String(fallback);
    if (/^\d+$/.test(value) && Number(value) <= max) return Number(value);
    throw badSetting(`${name} is not a whole number from 0 to ${max}.`, "Correct or unset it.");
  };
  const list = (name: string): string[] | undefined =>
    text(name)
      ?.toLowerCase()
      .match(/[^\s,]+/g) ?? undefined;
  const databaseUrl = text("DATABASE_URL");
  if (databaseUrl && !isPostgresUrl(databaseUrl)) {
    throw badSetting(
      "DATABASE_URL is not a PostgreSQL URL.",
      "Write it as postgres://USER:PASSWORD@HOST/DATABASE, percent-encoding any @ / ? or # in the password, or unset it to use SQLite.",
    );
  }
  const logLevel = text("RELAY_LOG_LEVEL")?.toLowerCase() ?? "info";
  if (!LOG_LEVELS.includes(logLevel))
    throw badSetting("RELAY_LOG_LEVEL is not a level.", `Use one of ${LOG_LEVELS.join(", ")}.`);
  const metricsToken = text("RELAY_METRICS_TOKEN");
  if (metricsToken && (metricsToken.length < MIN_METRICS_TOKEN || /[^!-~]/.test(metricsToken))) {
    throw badSetting(
      `RELAY_METRICS_TOKEN is not ${MIN_METRICS_TOKEN} or more ASCII characters without spaces.`,
      "Make one with `openssl rand -hex 24`.",
    );
  }
  const dataDir = text("RELAY_DATA_DIR");
  const publicUrl = text("RELAY_PUBLIC_URL");
  const agentCommand = text("RELAY_AGENT_COMMAND");
  return {
    host: text("HOST") ?? "127.0.0.1",
    port: count("PORT", 7183, 65_535),
    dataDir: dataDir ? resolvePathSetting("RELAY_DATA_DIR", dataDir) : userDataPath("relay"),
    databaseUrl,
    publicUrl: publicUrl && originOf(publicUrl),
    trustedProxies: text("RELAY_TRUST_PROXY")?.match(/[^\s,]+/g) ?? [],
    sendsPerMinute: count("RELAY_SENDS_PER_MINUTE", 60),
    inboxLimit: count("RELAY_INBOX_LIMIT", 10_000),
    retentionDays: count("RELAY_RETENTION_DAYS", 0, 100_000),
    agentCommand: agentCommand === undefined ? undefined : wordsOf(agentCommand),
    logLevel,
    metricsToken,
    allowedNetworks: (list("RELAY_ALLOW_NETWORKS") ?? []).map(rangeOf),
    allowedRelays: list("RELAY_ALLOW_RELAYS"),
    deniedRelays: list("RELAY_DENY_RELAYS") ?? [],
    smtpUrl: text("RELAY_SMTP_URL"),
    mailFrom: text("RELAY_MAIL_FROM"),
  };
}

function rangeOf(text: string): Range {
  const range = parseRange(text);
  if (range) return range;
  throw badSetting(
    "RELAY_ALLOW_NETWORKS is not a list of CIDR ranges.",
    "Write it as 10.0.0.0/8,127.0.0.1/32.",
  );
}

// A URL for a Unix socket has a user but no host. An @ after the host means that a password was
// split, and part of it would then show in an error as the host's name.
const isPostgresUrl = (url: string): boolean =>
  /^postgres(ql)?:\/\/[^/?#]*(\/[^@?#]*)?(\?(?:[^=@#]*=[^#]*)?)?$/i.test(url) &&
  URL.canParse(url.replace("@/", "@localhost/"));

function originOf(publicUrl: string): string {
  const url = URL.canParse(publicUrl) ? new URL(publicUrl) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  throw badSetting(
    "RELAY_PUBLIC_URL is not a scheme and a host alone.",
    "Write it as https://relay.example.com, with no path, user or password.",
  );
}

function wordsOf(command: string): string[] {
  try {
    return QuotableWords.parse(
      command.startsWith("[") ? JSON.parse(command) : command.split(/\s+/),
    );
  } catch {
    throw badSetting(
      'RELAY_AGENT_COMMAND is not a list of words that every shell can quote, without ", % or !.',
      'Separate them with spaces, or write them as JSON: ["node","/my tools/agent-card/dist/bin.js"].',
    );
  }
}

export function requirePublicUrlIfExposed({ host, publicUrl }: Settings): void {
  if (publicUrl || isLoopback(host)) return;
  throw badSetting(
    `HOST is ${host}, which other machines can reach, but RELAY_PUBLIC_URL is not set.`,
    "Set it to the https:// URL that people will use, or set HOST to 127.0.0.1.",
  );
}
