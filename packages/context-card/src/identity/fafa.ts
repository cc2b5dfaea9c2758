import { isObject } from "@mcp-cards/core";
import { readManifest } from "../project/files.js";
import { damagedFile } from "../project/parse-errors.js";
import { collectProblem } from "../project/problems.js";
import { field, itemsOf, lineOf, linesOf } from "../project/values.js";
import { parseYaml } from "../project/yaml.js";
import { FAFA_TYPE, IDENTITY_FILE, PUBLIC_IDENTITY_FILE } from "../sources.js";
import type { Identity, IdentityReading } from "./identity.js";
import { manifestIdentity } from "./manifests.js";

/** From agent.fafa, else .well-known/fafa. Without a usable one, from a package manifest. */
export async function readIdentity(root: string): Promise<IdentityReading> {
  const problems: string[] = [];
  const fromFafa = await collectProblem(problems, () => {
    const file = readManifest(root, IDENTITY_FILE) ?? readManifest(root, PUBLIC_IDENTITY_FILE);
    if (!file) return undefined;
    const identity = parseFafa(file.text, file.name);
    return { identity, document: { source: file.name, mediaType: FAFA_TYPE, text: file.text } };
  });
  if (fromFafa) return fromFafa;
  return {
    identity: undefined,
    ...(await collectProblem(problems, () => manifestIdentity(root))),
    problems,
  };
}

function parseFafa(source: string, name: string): Identity {
  const file = parseYaml(source, name);
  const agent = field(file, "agent");
  if (!isObject(agent))
    throw damagedFile(name, source.trim() ? 'it has no "agent" map' : "it is empty");
  const text = (key: string): string | undefined => lineOf(field(agent, key));
  const cards = field(file, "metadata", "cards");
  const protocols = itemsOf(field(file, "endpoints")).flatMap(
    (endpoint) => lineOf(field(endpoint, "protocol"))?.toLowerCase() ?? [],
  );
  if (itemsOf(field(cards, "packages")).length > 0) protocols.push("mcp");
  return {
    name: text("name"),
    displayName: text("displayName"),
    id: text("id"),
    version: text("version"),
    vendor: text("vendor"),
    status: text("status"),
    license: text("license"),
    description: text("description"),
    homepage: text("homepage"),
    accent: lineOf(field(cards, "accent")),
    protocols,
    capabilities: itemsOf(field(file, "capabilities")).flatMap((capability) => {
      const name = lineOf(field(capability, "name"));
      const description = lineOf(field(capability, "description"));
      const kind = lineOf(field(capability, "type"));
      return name ? [{ name, description, kind, tags: linesOf(field(capability, "tags")) }] : [];
    }),
  };
}
