import { setMaxListeners } from "node:events";
import { UsageError } from "@mcp-cards/core";
import { formatBytes } from "@mcp-cards/core/files";
import { type Advice, COMMAND_ADVICE } from "./advice.js";
import { Crawler } from "./evidence/crawler.js";
import { type Evidence, type ExtraChecks, type Kind, noEvidence } from "./evidence/evidence.js";
import { gatherFromCommand, gatherFromUrl } from "./evidence/gather.js";
import { readDocument } from "./evidence/kinds.js";
import { offerOf, snapshotOf } from "./evidence/offer.js";
import type { Command } from "./evidence/stdio-channel.js";
import { HOST_PROFILES } from "./hosts/profiles.js";
import { ValueBudget } from "./json/parse.js";
import { LIMITS } from "./limits.js";
import { HttpClient, type RequestLimits } from "./network/client.js";
import { Guard } from "./network/guard.js";
import { type Network, systemNetwork } from "./network/network.js";
import { HTTP_TOKEN } from "./network/request.js";
import { type JudgeOptions, judge } from "./report/judge.js";
import { printable } from "./report/printable.js";
import type { Report } from "./report/report.js";
import { rules } from "./rules/all.js";
import type { Snapshot } from "./snapshot/snapshot.js";

export interface CheckOptions extends JudgeOptions {
  /** For one request. Defaults to 10,000. */
  timeoutMs?: number;
  signal?: AbortSignal;
  onProgress?(step: string): void;
  /** Defaults to sentences that name the command's flags. */
  advice?: Advice;
}

interface ServerOptions extends CheckOptions, ExtraChecks {
  /** Is given the server's tools as they are now, if all could be listed. */
  onSnapshot?(snapshot: Snapshot): void;
  /** Tools to call once each, with their arguments. No other tool is ever called. */
  calls?: Record<string, Record<string, unknown>>;
}

interface LinkOptions extends CheckOptions {
  kind?: Kind;
  /** Whether to follow links to public hosts, or to which. On for a URL, off for a document. */
  followLinks?: boolean | ((hostname: string) => boolean);
  network?: Network;
}

export interface UrlOptions extends ServerOptions, LinkOptions {
  /** Sent to the URL's own origin only, and kept out of the report. */
  headers?: Record<string, string>;
}

export interface DocumentOptions extends LinkOptions {
  /** What the report calls the document. */
  name?: string;
}

/** Checks an MCP endpoint with its card and catalog, or a hosted document, or a site's root. */
export async function checkUrl(href: string, options: UrlOptions = {}): Promise<Report> {
  const {
    headers = {},
    calls = {},
    kind,
    onProgress = () => {},
    advice = COMMAND_ADVICE,
  } = options;
  const url = parseTarget(href, advice);
  for (const [name, value] of Object.entries(headers)) {
    if (HTTP_TOKEN.test(name) && /^[\t -~]*$/.test(value)) continue;
    throw new UsageError({
      code: "invalid_header",
      message: "A header's name or value has a character that HTTP does not allow.",
      next: 'Write it on one line in ASCII, as in "Authorization: Bearer TOKEN".',
    });
  }
  // A query may hold an API key too. Short values there are settings, and hiding them would garble text.
  const asTyped = url.search.split("&").map((pair) => pair.replace(/^[^=]*=?/, ""));
  const inQuery = [...url.searchParams.values(), ...asTyped].filter((value) => value.length >= 8);
  return run(
    url.origin + url.pathname,
    [...Object.values(headers), ...inQuery],
    options,
    (limits) => {
      const client = clientFor(options, limits, url.origin, headers);
      return gatherFromUrl(url, client, { calls, kind, advice, progress: onProgress });
    },
  );
}

const SECRET_NAME = /key|token|secret|pass|auth|credential|dsn/i;

/** Launches a server on stdio, a few times in turn, and checks it. */
export async function checkCommand(command: Command, options: ServerOptions = {}): Promise<Report> {
  const { calls = {}, onProgress = () => {}, advice = COMMAND_ADVICE } = options;
  // A server that fails to start may print what it was given.
  const variables = Object.entries(command.env ?? {}).filter(([name]) => SECRET_NAME.test(name));
  const secrets = variables.flatMap(([, value = ""]) => (value.length >= 8 ? value : []));
  return run(titleOf(command), secrets, options, (limits) =>
    gatherFromCommand(command, limits, { calls, advice, progress: onProgress }),
  );
}

/** The program and its script. Later arguments may be keys, and so may a URL or a NAME=value. */
function titleOf({ command, args = [] }: Command): string {
  const program = command.replace(/=.*/s, "=…");
  // As in `npx -y some-server`.
  const script = args[0] === "-y" ? args[1] : args[0];
  return script && !/^-|=|:\/\//.test(script) ? `${program} ${script}` : program;
}

/** Checks the text of a Server Card, an AI Catalog or an A2A Agent Card. */
export async function checkDocument(text: string, options: DocumentOptions = {}): Promise<Report> {
  const { name = "document", kind, onProgress = () => {}, advice = COMMAND_ADVICE } = options;
  return run(name, [], options, async (limits) => {
    const evidence = noEvidence();
    const { document, overLimit, invalid } =
      Buffer.byteLength(text) > LIMITS.bytes
        ? { overLimit: `it is larger than the limit of ${formatBytes(LIMITS.bytes)}` }
        : readDocument(text.replace(/^\ufeff+/, ""), name, kind);
    if (document)
      await new Crawler(clientFor(options, limits), evidence, onProgress).keep(document);
    else if (overLimit) evidence.unchecked = `The document was not read: ${overLimit}.`;
    else {
      const why = invalid ?? "it looks like no Server Card, AI Catalog or A2A Agent Card";
      evidence.unchecked = `The document's kind is unknown: ${why}. ${advice.kind}`;
    }
    return evidence;
  });
}

export function parseTarget(href: string, advice: Advice): URL {
  const url = URL.canParse(href) ? new URL(href) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    const next = "Give one such as http://localhost:3000/mcp.";
    throw new UsageError({ code: "invalid_url", message: "The target is not an HTTP URL.", next });
  }
  if (url.username || url.password) {
    const next = `Take them out. ${advice.credentials}`;
    throw new UsageError({ code: "invalid_url", message: "The URL holds credentials.", next });
  }
  url.hash = "";
  return url;
}

function clientFor(
  options: LinkOptions,
  limits: RequestLimits,
  origin?: string,
  headers?: Record<string, string>,
): HttpClient {
  // Links are followed by default only when the target is a URL.
  const { network = systemNetwork, followLinks = origin !== undefined } = options;
  const follows = typeof followLinks === "function" ? followLinks : () => followLinks;
  return new HttpClient(network, new Guard(network, origin, follows), limits, headers);
}

async function run(
  target: string,
  secrets: string[],
  options: ServerOptions,
  gather: (limits: RequestLimits) => Promise<Evidence>,
): Promise<Report> {
  const { timeoutMs = LIMITS.timeoutMs, signal, accept = [], advice = COMMAND_ADVICE } = options;
  const stranger = accept.find((id) => !rules.some((rule) => rule.id === id));
  if (stranger !== undefined) {
    const message = `The baseline accepts ${JSON.stringify(stranger)}, which is not a rule.`;
    throw new UsageError({ code: "unknown_rule", message, next: "Correct the id, or remove it." });
  }
  const { hosts, entryName, snapshot } = options;
  const known = HOST_PROFILES.map(({ id }) => id);
  const unknownHost = hosts?.find((id) => !known.includes(id));
  if (unknownHost !== undefined) {
    const message = `Nothing is known of what the host ${JSON.stringify(unknownHost)} does to a server.`;
    throw new UsageError({
      code: "unknown_host",
      message,
      next: `Choose from ${known.join(", ")}.`,
    });
  }
  signal?.throwIfAborted();
  const whole = new AbortController();
  setMaxListeners(0, whole.signal);
  const totalMs = timeoutMs * LIMITS.timeoutsPerCheck;
  const overdue = new Error(`the check ran past its limit of ${totalMs / 1000} s`);
  const timer = setTimeout(() => whole.abort(overdue), totalMs);
  const cancel = (): void => whole.abort(new Error("the check was cancelled"));
  signal?.addEventListener("abort", cancel);
  try {
    const replies = new ValueBudget(LIMITS.replyValues);
    const evidence = await gather({ timeoutMs, signal: whole.signal, replies });
    signal?.throwIfAborted();
    if (whole.signal.aborted)
      evidence.unchecked ??= `Not everything was checked: ${overdue.message}. ${advice.timeout}`;
    evidence.extraChecks = { hosts, entryName, snapshot };
    const offer = evidence.server && offerOf(evidence.server);
    if (offer) options.onSnapshot?.(snapshotOf(offer));
    return judge(target, evidence, printable(secrets), options, { limitMs: totalMs, advice });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", cancel);
  }
}
