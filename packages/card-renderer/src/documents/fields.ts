import { isObject, type JsonObject } from "@mcp-cards/core";
import type { Card } from "../card/model.js";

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

export const joined = (parts: (string | undefined)[], separator = ", "): string =>
  parts.filter(Boolean).join(separator);

export const titleOf = (kind: string, version: unknown): string =>
  joined([kind, text(version)?.replace(/^(?=\d)/, "v")], " · ");

/** About's rows, without those that have no value. */
export function rows(pairs: (readonly [label: string, value: unknown])[]): Card["details"] {
  return pairs.flatMap(([label, given]) => {
    const value = text(given);
    return value ? [{ label, value }] : [];
  });
}

/** The host name of the first address that has a real one. */
export function domainOf(...addresses: unknown[]): string | undefined {
  return texts(addresses)
    .map((address) => (URL.canParse(address) ? new URL(address).hostname : ""))
    .find((host) => /^[\w.-]+$/.test(host))
    ?.replace(/^www\./, "");
}
