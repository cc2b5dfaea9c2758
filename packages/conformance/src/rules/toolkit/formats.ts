import * as z from "zod";
import { isString } from "../../json/node.js";

/** An absolute URI by RFC 3986, which is stricter than a browser. */
export const isUri = (value: unknown): value is string =>
  isString(value) &&
  /^[a-z][a-z0-9+.-]*:[\w.~:/?#[\]@!$&'()*+,;=%-]+$/i.test(value) &&
  !/%(?![0-9a-f]{2})/i.test(value) &&
  (!/^https?:/i.test(value) || URL.canParse(value));

export const Uri = z.string().refine(isUri);

const NUMBER = "(?:0|[1-9]\\d*)";
const PRERELEASE = `(?:${NUMBER}|\\d*[a-zA-Z-][\\da-zA-Z-]*)`;
const SEMVER = new RegExp(
  `^${NUMBER}\\.${NUMBER}\\.${NUMBER}(?:-${PRERELEASE}(?:\\.${PRERELEASE})*)?(?:\\+[\\da-zA-Z-]+(?:\\.[\\da-zA-Z-]+)*)?$`,
);

export const isSemver = (value: unknown): boolean =>
  isString(value) && value.length <= 255 && SEMVER.test(value);

const Timestamp = z.iso.datetime({ offset: true });

/** The instant of an RFC 3339 timestamp, which may be in lower case or name a leap second. */
export function instantOf(value: unknown): number | undefined {
  if (!isString(value)) return undefined;
  const plain = value.toUpperCase().replace(/(T\d\d:\d\d):60/, "$1:59");
  return /T\d\d:\d\d:\d\d/.test(plain) && Timestamp.safeParse(plain).success
    ? Date.parse(plain)
    : undefined;
}

export const isTimestamp = (value: unknown): boolean => instantOf(value) !== undefined;

/** The labels of a `_meta` key's prefix: none if it has no prefix, undefined if it is malformed. */
export function metaKeyLabels(key: string): string[] | undefined {
  const slash = key.indexOf("/");
  const labels = slash < 0 ? [] : key.slice(0, slash).split(".");
  const fits =
    labels.every((label) => /^[a-z](?:[a-z0-9-]*[a-z0-9])?$/i.test(label)) &&
    /^(?:[a-z0-9](?:[\w.-]*[a-z0-9])?)?$/i.test(key.slice(slash + 1));
  return fits ? labels : undefined;
}

export const isDomain = (name: string): boolean =>
  name.includes(".") &&
  name.split(".").every((label) => /^[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?$/i.test(label));

export const placeholdersIn = (text = ""): string[] => [
  ...new Set(text.match(/(?<=\{)[a-zA-Z_]\w*(?=\})/g)),
];
