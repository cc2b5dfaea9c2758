// A citation as it is written: `src/pay.js:1-4`, and in a file with `@` and a fingerprint after it.
import { posix } from "node:path";
import type { Fact } from "../store.js";

export interface Citation {
  /** Relative to the project, with forward slashes. */
  path: string;
  lines?: Lines;
  /** One that was written by hand has none, and is only checked to exist. */
  fingerprint?: string;
}

export type Lines = readonly [first: number, last: number];

const FINGERPRINT = /@(\d{1,9}\.[0-9a-f]{16}(?:\.\d{1,9})?)$/;
// Either `:1-4`, or `#L1-L4` as in GitHub's links.
const LINES = /(?::|#L)(\d{1,9})(?:[-–]L?(\d{1,9}))?$/;

export function parseCitation(written: string): Citation {
  const fingerprint = FINGERPRINT.exec(written);
  const place = written.slice(0, fingerprint?.index).trim();
  const lines = LINES.exec(place);
  return {
    path: posix.normalize(place.slice(0, lines?.index).replaceAll("\\", "/")).replace(/\/$/, ""),
    lines: lines ? [Number(lines[1]), Number(lines[2] ?? lines[1])] : undefined,
    fingerprint: fingerprint?.[1],
  };
}

export const formatLocation = ({ path, lines }: Citation): string =>
  lines ? `${path}:${[...new Set(lines)].join("-")}` : path;

/** The fact with its citations, which start at folder `from`, starting at `to`. "" is the project. */
export function rebased(fact: Fact, from: string, to: string): Fact {
  const files = fact.files?.map((file) => posix.relative(`/${to}`, posix.join("/", from, file)));
  return files ? { ...fact, files } : fact;
}

export const formatCitation = (citation: Citation): string =>
  citation.fingerprint
    ? `${formatLocation(citation)}@${citation.fingerprint}`
    : formatLocation(citation);
