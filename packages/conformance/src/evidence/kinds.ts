import { CATALOG_TYPE, isObject, SERVER_CARD_TYPE } from "@mcp-cards/core";
import { JsonNode } from "../json/node.js";
import { parseJson } from "../json/parse.js";
import { mediaTypeOf } from "../network/request.js";
import { type Document, KINDS, type Kind } from "./evidence.js";

export const MEDIA_TYPES: Record<Kind, string> = {
  card: SERVER_CARD_TYPE,
  catalog: CATALOG_TYPE,
  a2a: "application/a2a-agent-card+json",
};

export const KIND_NAMES: Record<Kind, string> = {
  card: "Server Card",
  catalog: "AI Catalog",
  a2a: "A2A Agent Card",
};

export const kindOfType = (type: string | undefined): Kind | undefined =>
  KINDS.find((kind) => MEDIA_TYPES[kind] === mediaTypeOf(type));

/** What a document's own members say that it is. `text` serves when it does not parse. */
export function kindOfContent(value: unknown, text = ""): Kind | undefined {
  if (value !== undefined && !isObject(value)) return undefined;
  const has = (...keys: string[]): boolean =>
    keys.some((key) => (value ? Object.hasOwn(value, key) : text.includes(`"${key}"`)));
  const schema = value ? (new JsonNode(value).get("$schema").text ?? "") : text;
  if (schema.includes("server-card.schema")) return "card";
  if (has("specVersion", "entries")) return "catalog";
  if (has("supportedInterfaces", "supported_interfaces", "skills", "defaultInputModes"))
    return "a2a";
  if (has("remotes", "serverInfo")) return "card";
  const isPackage = has("dependencies", "devDependencies", "scripts", "main", "exports");
  return has("name") && has("version", "description") && !isPackage ? "card" : undefined;
}

/** Any JSON with a name and a version resembles a card, so a doubtful one must declare that it is a card. */
export const claimsToBeCard = (document: Document | undefined): boolean =>
  Boolean(document?.root.get("$schema").text?.includes("server-card.schema"));

interface ReadResult {
  document?: Document;
  overLimit?: string;
  /** Why text of no known kind is not JSON either. */
  invalid?: string;
}

/** Reads `text` as `kind`, or else as what it looks like. */
export function readDocument(text: string, where: string, kind?: Kind): ReadResult {
  const { value, invalid, overLimit } = parseJson(text);
  if (overLimit) return { overLimit };
  const found = kind ?? (/^\s*[{/]/.test(text) ? kindOfContent(value, text) : undefined);
  if (!found) return { invalid };
  return { document: { kind: found, where, root: new JsonNode(value), source: { text }, invalid } };
}

/** Whether the catalog is of a later major version, whose rules nobody knows yet. */
export const isFutureCatalog = (root: JsonNode): boolean =>
  Number(/^(\d+)\.\d+$/.exec(root.get("specVersion").text ?? "")?.[1]) > 1;

export const entriesOf = (catalog: JsonNode): JsonNode[] => catalog.get("entries").objects();

export const manifestsOf = (entry: JsonNode): JsonNode[] => entry.get("trustManifests").objects();

export const isSigned = (entry: JsonNode): boolean =>
  manifestsOf(entry).some((manifest) => manifest.get("signature").present);

/** The catalog itself and its manifests, where they carry a signature. */
export const signedPartsOf = (catalog: JsonNode): JsonNode[] =>
  [catalog, ...entriesOf(catalog).flatMap(manifestsOf)].filter(
    (part) => part.get("signature").present,
  );

export const publisherOf = (entry: JsonNode): string | undefined =>
  /^urn:air:([^:]+):/.exec(entry.get("identifier").text ?? "")?.[1];

export const signersOf = (entry: JsonNode): string[] =>
  manifestsOf(entry).flatMap(
    (manifest) => didWebDomain(manifest.get("signature", "signer").text) ?? [],
  );

export const isSignedByPublisher = (entry: JsonNode): boolean =>
  signersOf(entry).includes(publisherOf(entry) ?? "");

/** 1 is a list, 2 names its host, and at 3 every entry is signed by its own publisher. */
export function catalogLevel(catalog: JsonNode): 1 | 2 | 3 {
  if (!isObject(catalog.get("host").value)) return 1;
  const entries = entriesOf(catalog);
  return entries.length > 0 && entries.every(isSignedByPublisher) ? 3 : 2;
}

/** The domain of a signer that is a plain lowercase `did:web`. */
export const didWebDomain = (signer: string | undefined): string | undefined =>
  /^did:web:((?:[a-z0-9-]{1,63}\.){1,20}[a-z][a-z0-9-]{0,62})$/.exec(signer ?? "")?.[1];
