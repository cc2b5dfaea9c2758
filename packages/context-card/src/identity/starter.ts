import { basename } from "node:path";
import { domainToASCII } from "node:url";
import { doubleQuoted, UsageError, UserError } from "@mcp-cards/core";
import { withFileLock, writeFileAtomic } from "@mcp-cards/core/files";
import { fileToWrite, findFile } from "../project/files.js";
import { IDENTITY_FILE, PUBLIC_IDENTITY_FILE } from "../sources.js";
import { manifestIdentity } from "./manifests.js";

/** Writes a first agent.fafa from what the package manifest says, and returns its path. */
export async function writeStarter(root: string, domain: string | undefined): Promise<string> {
  const text = starterText(root, domain === undefined ? undefined : checkedDomain(domain));
  const { path } = fileToWrite(root, IDENTITY_FILE);
  await withFileLock(path, async () => {
    const existing = findFile(root, IDENTITY_FILE) ?? findFile(root, PUBLIC_IDENTITY_FILE);
    if (existing) {
      throw new UserError({
        code: "identity_exists",
        message: `${existing.name} is already there.`,
        next: "Edit it, or delete it to start again.",
      });
    }
    await writeFileAtomic(path, text);
  });
  return path;
}

function checkedDomain(given: string): string {
  const domain = /[/:?#@\\]/.test(given) ? "" : domainToASCII(given.trim());
  if (/^(?:[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?\.)+[a-z][a-z0-9-]{1,62}$/.test(domain))
    return domain;
  throw new UsageError({
    code: "invalid_domain",
    message: `--domain: ${JSON.stringify(given)} is not a domain name.`,
    next: "Give one that you control, such as example.com, with no scheme or path.",
  });
}

function starterText(root: string, domain: string | undefined): string {
  const {
    name: displayName = basename(root),
    version,
    description,
    license,
  } = manifestIdentity(root)?.identity ?? {};
  const name =
    displayName
      // A scope, or the host and major version of a Go module.
      .replace(/\/v\d+$/, "")
      .replace(/^.*\//, "")
      .toLowerCase()
      .replace(/[^\p{L}\p{N}._]+/gu, "-")
      .replace(/^-|-$/g, "") || "agent";
  const optional = (key: string, value: string | undefined, example: string): string =>
    value ? `  ${key}: ${doubleQuoted(value)}` : `  # ${key}: ${doubleQuoted(example)}`;
  return [
    "# Who this project is. context-card shows it on the card and publishes it, so keep secrets out.",
    'version: "1.0"',
    "agent:",
    `  name: ${doubleQuoted(name)}`,
    `  displayName: ${doubleQuoted(displayName)}`,
    optional(
      "id",
      domain && `urn:air:${domain}:agent:${name}`,
      `urn:air:example.com:agent:${name}`,
    ),
    optional("version", version, "0.1.0"),
    optional("description", description, "One sentence for the front of the card."),
    optional("license", license, "MIT"),
    "# Each capability, such as { name: Search, type: tool, description: Finds things }, is a skill on the card.",
    "capabilities: []",
    "endpoints: []",
    "# metadata:",
    "#   cards:",
    '#     accent: "#2f6f5e"',
    "",
  ].join("\n");
}
