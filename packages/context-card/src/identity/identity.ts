import type { Awaitable } from "@mcp-cards/core";

export interface Identity {
  name?: string;
  displayName?: string;
  /** Such as `urn:air:example.com:agent:name`, whose domain the card and the catalog use. */
  id?: string;
  version?: string;
  vendor?: string;
  status?: string;
  license?: string;
  description?: string;
  homepage?: string;
  /** The card's colour, in hex. */
  accent?: string;
  /** The protocols that it speaks, in lower case, such as "mcp" and "a2a". */
  protocols?: readonly string[];
  capabilities?: readonly { name: string; description?: string; kind?: string; tags?: string[] }[];
}

export interface IdentityReading {
  identity: Identity | undefined;
  /** The document that it came from, which is published as it is. Leave it out to publish none. */
  document?: { source: string; mediaType: string; text: string };
  /** The package manifest that it came from, if there is no document. It is not published. */
  manifest?: { source: string; mediaType: string };
  /** Why a source that is there could not be used. */
  problems?: readonly string[];
}

/** Reads a project's identity. Write one to use another format. */
export type IdentitySource = (root: string) => Awaitable<IdentityReading>;

export const nameOf = (identity: Identity | undefined): string | undefined =>
  identity?.displayName ?? identity?.name;

export function domainOf(identity: Identity | undefined): string | undefined {
  const domain = /^urn:air:([^:\s]+)/i.exec(identity?.id ?? "")?.[1]?.toLowerCase();
  return domain?.includes(".") ? domain : undefined;
}

export const versionLabel = ({ version }: Identity): string | undefined =>
  version && `v${version.replace(/^v(?=\d)/, "")}`;

export function introduction(identity: Identity): string {
  const { vendor, status, license, description, id } = identity;
  const facts = [
    nameOf(identity) ?? "(unnamed)",
    versionLabel(identity),
    vendor && `vendor: ${vendor}`,
    status && `status: ${status}`,
    license,
  ];
  return [facts.filter(Boolean).join(" · "), description, id].filter(Boolean).join("\n");
}
