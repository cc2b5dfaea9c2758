import { createHash } from "node:crypto";
import canonicalize from "canonicalize";

// The package is CommonJS, but its types describe a default export.
const serialize = canonicalize as unknown as (value: unknown) => string;

/** The JCS form (RFC 8785), or undefined for a value that has none. */
export function canonicalJson(value: unknown): string | undefined {
  try {
    return serialize(value);
  } catch {
    return undefined;
  }
}

/** Lowercase hex digests, by the algorithm's name in a catalog. */
export function digestsOf(content: string | Buffer): Map<string, string> {
  const hex = (algorithm: string): string => createHash(algorithm).update(content).digest("hex");
  return new Map(["sha256", "sha384", "sha512"].map((algorithm) => [algorithm, hex(algorithm)]));
}
