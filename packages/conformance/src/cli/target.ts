// Turns the words and flags of `conformance check` into a check.
import { isObject, type JsonObject, UsageError } from "@mcp-cards/core";
import { readStdin, readText } from "@mcp-cards/core/files";
import { type CheckOptions, checkCommand, checkDocument, checkUrl } from "../check.js";
import type { Kind } from "../evidence/evidence.js";
import { parseJson } from "../json/parse.js";
import { LIMITS } from "../limits.js";
import type { Report } from "../report/report.js";

export interface TargetFlags {
  header?: string[];
  tokenEnv?: string;
  host?: string[];
  snapshot?: string;
  call?: string[];
  kind?: Kind;
  followLinks?: boolean;
}

export const wrongUsage = (message: string, next: string): UsageError =>
  new UsageError({ code: "wrong_usage", message, next });

const TARGETS = "Give a URL, a file, or -- and the command that starts the server.";

// No error here quotes its argument, which may be a token.
function parseHeader(header: string): [string, string] {
  const [, name, value] = /^([^:]+):(.*)$/s.exec(header) ?? [];
  if (name && value?.trim()) return [name.trim(), value.trim()];
  throw wrongUsage(
    "A --header lacks its name or its value.",
    'Write it in quotes, as in --header "Authorization: Bearer TOKEN".',
  );
}

function bearerFrom(variable: string): [string, string] {
  const token = process.env[variable]?.trim().replace(/^bearer +/i, "");
  if (token) return ["Authorization", `Bearer ${token}`];
  throw wrongUsage(
    "The variable that --token-env names is empty or not set.",
    "Give the variable's name, without a $, and not the token itself.",
  );
}

function parseCall(call: string): [string, JsonObject] {
  const [, name, json = "{}"] = /^([^=]+)(?:=(.*))?$/s.exec(call) ?? [];
  const { value } = parseJson(json);
  if (name && isObject(value)) return [name, value];
  throw wrongUsage(
    "A --call is not a tool's name with a JSON object of arguments.",
    `Write --call NAME, or --call 'NAME={"city": "Oslo"}'.`,
  );
}

function refuse(flags: Record<string, unknown>, what: string): void {
  const [flag] = Object.entries(flags).find(([, value]) => value !== undefined) ?? [];
  if (flag) throw wrongUsage(`${flag} does not apply to ${what}.`, "Leave it out.");
}

function readFile(path: string): string {
  const file = readText(path, { maxBytes: LIMITS.bytes });
  if (file) return file.text;
  const isAddress = /^(?:localhost|[\w.-]+:\d+|[\w-]+(?:\.[\w-]+)+\/)/.test(path);
  throw wrongUsage(
    `There is no file ${path}.`,
    isAddress ? "Start a URL with http:// or https://." : TARGETS,
  );
}

/** `command` is what followed `--`, and `words` what stood before it. */
export async function checkTarget(
  words: string[],
  command: string[],
  flags: TargetFlags,
  options: CheckOptions,
): Promise<Report> {
  const { header, tokenEnv, call, kind, followLinks } = flags;
  const calls = Object.fromEntries((call ?? []).map(parseCall));
  const [program, ...args] = command;
  const [target] = words;
  if (words.length + (program ? 1 : 0) > 1)
    throw wrongUsage("There is more than one target.", TARGETS);
  if (program) {
    refuse(
      {
        "--header": header,
        "--token-env": tokenEnv,
        "--kind": kind,
        "--follow-links": followLinks || undefined,
      },
      "a command",
    );
    return checkCommand({ command: program, args }, { ...options, calls });
  }
  if (!target) throw wrongUsage("There is nothing to check.", TARGETS);
  if (/^[a-z][a-z0-9+.-]+:\/\//i.test(target)) {
    const pairs = (header ?? []).map(parseHeader);
    if (tokenEnv !== undefined) pairs.push(bearerFrom(tokenEnv));
    if (new Set(pairs.map(([name]) => name.toLowerCase())).size < pairs.length)
      throw wrongUsage("Two flags give the same header.", "Leave one out, or join their values.");
    const headers = Object.fromEntries(pairs);
    return checkUrl(target, { ...options, headers, calls, kind, followLinks });
  }
  refuse(
    {
      "--header": header,
      "--token-env": tokenEnv,
      "--call": call,
      "--host": flags.host,
      "--snapshot": flags.snapshot,
    },
    "a file",
  );
  const [name, text] =
    target === "-"
      ? ["standard input", (await readStdin({ maxBytes: LIMITS.bytes })).text]
      : [target, readFile(target)];
  return checkDocument(text, { ...options, name, kind, followLinks });
}
