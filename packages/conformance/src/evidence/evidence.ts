// What a check saw. Gathering fills these in and judges nothing; rules read them and fetch nothing.
import type { JsonNode } from "../json/node.js";
import type { HttpReply } from "../network/request.js";
import type { Snapshot } from "../snapshot/snapshot.js";

export const KINDS = ["card", "catalog", "a2a"] as const;
export type Kind = (typeof KINDS)[number];

export type Era = "legacy" | "modern";
export const LEGACY_VERSION = "2025-11-25";
export const MODERN_VERSION = "2026-07-28";
export const RELEASED_VERSIONS = [
  "2024-11-05",
  "2025-03-26",
  "2025-06-18",
  LEGACY_VERSION,
  MODERN_VERSION,
];

export interface Document {
  kind: Kind;
  /** Its file name or URL, and the path to it if it is inline. */
  where: string;
  root: JsonNode;
  /** The text that `root` was parsed from. An inline document shares its catalog's. */
  source: { text: string };
  /** Why it is not JSON. */
  invalid?: string;
  /** How it was served. */
  reply?: HttpReply;
  /** A hosted card's answers to a web page and to a cache. */
  hosting?: { crossOrigin: HttpReply; preflight: HttpReply; conditional?: HttpReply };
}

/** A catalog entry and the artifact that it stands for. */
export interface Link {
  where: string;
  catalog: Document;
  entry: JsonNode;
  reply?: HttpReply;
  /** Why it was not fetched, when that is a setting and no fault. */
  unfollowed?: string;
  /** Set on a nested catalog that was not entered. */
  stopped?: "cycle" | "depth";
  digests?: Map<string, string>;
  artifact?: Document;
}

export type Probe =
  | "open"
  | "notification"
  | "ping"
  | "list"
  | "list-again"
  | "list-elsewhere"
  | "bad-cursor"
  | "read"
  | "read-view"
  | "read-missing"
  | "call"
  | "foreign-origin"
  | "foreign-host"
  | "anonymous"
  | "bad-token"
  | "made-up-version"
  | "offered-version"
  | "listed-version"
  | "bad-version-header"
  | "no-session"
  | "stray-session"
  | "get"
  | "delete"
  | "ended-session"
  | "bad-meta"
  | "version-mismatch"
  | "bad-method-header"
  | "bad-name-header"
  | "encoded-name"
  | "header-case"
  | "unknown-method";

/** The requests that have nothing wrong with them. */
export const VALID_PROBES: Probe[] = [
  "open",
  "ping",
  "list",
  "list-again",
  "list-elsewhere",
  "read",
  "read-view",
  "call",
];

/** One message to the server, and all that came back. */
export interface Exchange {
  era: Era;
  probe: Probe;
  /** What was sent, in words: "ping with a foreign Origin". */
  sent: string;
  method: string;
  params: JsonNode;
  /** Absent from notifications, GET and DELETE. */
  id?: number;
  http?: HttpReply;
  messages: unknown[];
  /** The message that answers the request. */
  response: JsonNode;
  /** Why there is no complete answer. */
  failure?: string;
}

/** One run of a launched server. */
export interface Launch {
  lines: number;
  /** The first few lines of stdout that are not messages. */
  strayLines: string[];
  answeredNotification?: boolean;
  /** Absent when the process was gone, or was stopped, before its stdin could be closed. */
  exit?: { byItself: boolean; waitedMs: number };
}

export interface Server {
  transport: "http" | "stdio";
  url?: string;
  /** The eras that it turned out to speak. */
  eras: Era[];
  exchanges: Exchange[];
  launches: Launch[];
  /** Why it speaks neither era. */
  unreachable?: string;
  /** The tools that the person asked to have called. */
  named: string[];
}

/** An OAuth metadata document, or why there is none. */
export interface Metadata {
  found?: { where: string; root: JsonNode };
  /** Each place that lacked it, and what came from there. */
  tried: string[];
  /** A place gave no answer, so there may be one. */
  failed?: boolean;
  /** Why it was not fetched, when that is a setting and no fault. */
  unfollowed?: string;
}

/** How a server that answered 401 tells a client to sign in. */
export interface Authorization {
  endpoint: URL;
  /** `WWW-Authenticate`, and its parameters. */
  header?: string;
  parameters: Map<string, string>;
  /** It names or publishes resource metadata. */
  usesOAuth: boolean;
  resource: Metadata;
  issuers: (Metadata & { issuer: string })[];
}

/** What to check a server against, besides the specifications. */
export interface ExtraChecks {
  /** Ids of hosts, to be told what each does to the server. */
  hosts?: readonly string[];
  /** The server's name in the host's settings. Defaults to the last part of its own name. */
  entryName?: string;
  /** The tools as they were. */
  snapshot?: Snapshot;
}

export interface Evidence {
  extraChecks?: ExtraChecks;
  /** Where the named target is. A private network is neither. */
  place?: "loopback" | "private" | "public";
  documents: Document[];
  /** Why there is no document of a kind. `failed` means that there may be one. */
  absent: Partial<Record<Kind, { reason: string; failed?: boolean }>>;
  links: Link[];
  /** By signer. */
  didDocuments: Map<string, { root?: JsonNode; failure?: string }>;
  server?: Server;
  authorization?: Authorization;
  /** Why the thing that the person named could not be checked. */
  unchecked?: string;
}

export const noEvidence = (): Evidence => ({
  documents: [],
  absent: {},
  links: [],
  didDocuments: new Map(),
});

/** Why a rule is skipped whose subject is on another host. */
export const NOT_FOLLOWED = "Links to other hosts were not followed.";

/** The names are reserved for examples, so they belong to nobody. They are sent, never resolved. */
export const FOREIGN_HOST = "foreign.example";
export const FOREIGN_ORIGIN = `https://${FOREIGN_HOST}`;
