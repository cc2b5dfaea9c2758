import { isObject, type JsonObject } from "@mcp-cards/core";
import type { Card } from "../card/model.js";
import { versionLabel } from "../card/wording.js";

// Published documents bend their schemas, and checking them is not this package's job.
// So a member of the wrong type reads as absent.

export const fields = (value: unknown): JsonObject => (isObject(value) ? value : {});

export const records = (value: unknown): JsonObject[] =>
  Array.isArray(value) ? value.filter(isObject) : [];

export function text(value: unknown): string | undefined {
  if (typeof value === "number") return String(value);
  return (typeof value === "string" && value.trim()) || undefined;
}

export const texts = (value: unknown): string[] =>
  Array.isArray(value) ? value.flatMap((item) => text(item) ?? []) : [];

export const joined = (parts: (string | false | undefined)[], separator = ", "): string =>
  parts.filter(Boolean).join(separator);

export const titleOf = (kind: string, version: unknown): string =>
  joined([kind, versionLabel(text(version))], " · ");

export const SIGN_IN_CHIP = "sign-in required";

/** Capabilities in words, from a list of names or from an object that has a member for each. */
export function capabilityNames(capabilities: unknown): string[] {
  const members = Object.entries(fields(capabilities))
    .filter(([, value]) => value === true || (typeof value === "object" && value !== null))
    .map(([name]) => name.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase());
  return [...texts(capabilities), ...members.sort()];
}

export type Row = readonly [label: string, value: unknown];

/** About's rows, without those that have no value. */
export function rows(pairs: Row[]): NonNullable<Card["details"]> {
  return pairs.flatMap(([label, given]) => {
    const value = text(given);
    return value ? [{ label, value }] : [];
  });
}

/** Hosting sites, whose domain does not identify the project's owner. */
const SHARED_HOST =
  /(?:^|\.)(?:(?:github|githubusercontent|gitlab|gitee|npmjs|docker)\.com|(?:bitbucket|codeberg|pypi|nuget)\.org|(?:smithery|glama)\.ai|huggingface\.co|crates\.io|sr\.ht)$/;

/** The host name of the first address that has one of its own. */
export function domainOf(...addresses: unknown[]): string | undefined {
  return texts(addresses)
    .map((address) => (URL.canParse(address) ? new URL(address).hostname : ""))
    .find((host) => /^[\w.-]+\.[a-z][\w-]*$/.test(host) && !SHARED_HOST.test(host))
    ?.replace(/^www\./, "");
}
