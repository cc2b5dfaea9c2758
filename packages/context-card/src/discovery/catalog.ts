import { basename } from "node:path";
import type { Catalog, CatalogEntry } from "@mcp-cards/core";
import { NAMESPACE } from "@mcp-cards/core/internal";
import { memoryOverview } from "../card/overview.js";
import { domainOf, nameOf } from "../identity/identity.js";
import { readInstructions } from "../instructions/document.js";
import { isHiddenFrom } from "../instructions/private-files.js";
import type { OpenProject } from "../open-project.js";
import { findFile } from "../project/files.js";
import { collectProblem } from "../project/problems.js";
import { FAFA_TYPE, FAFM_TYPE, INSTRUCTIONS_FILE, SOURCES } from "../sources.js";
import { ianaPage } from "./server-info.js";

// What mcp-context-card calls a project with no identity. Published identifiers must not change.
const UNNAMED = "mcp-context-card";
const HEADINGS_NAMED = 6;

/** A file's URL, from the route that serves it and from its name in the project. */
type UrlOf = (route: string, name: string) => string;

/** The project's files as catalog entries. One that cannot be read is left out, and noted in `problems`. */
export async function projectCatalog(
  project: OpenProject,
  urlOf: UrlOf,
  problems: string[] = [],
): Promise<Catalog> {
  const { identity, document, problems: identityProblems = [] } = await project.identity();
  problems.push(...identityProblems);
  const displayName = nameOf(identity) ?? basename(project.root);
  const typed = (type: string): Pick<CatalogEntry, "type" | "extensions"> =>
    [FAFA_TYPE, FAFM_TYPE].includes(type)
      ? { type, extensions: { [NAMESPACE]: { iana: ianaPage(type) } } }
      : { type };
  const entries: CatalogEntry[] = [];

  const instructions = await collectProblem(problems, () => {
    const file = findFile(project.root, INSTRUCTIONS_FILE);
    return file && !isHiddenFrom(project, file) ? readInstructions(file) : undefined;
  });
  if (instructions) {
    const { sections } = instructions.parsed.outline;
    const headings = sections
      .filter(({ level }) => level > 1)
      .slice(0, HEADINGS_NAMED)
      .map(({ heading }) => heading);
    entries.push({
      namespace: "context",
      type: SOURCES.context.mediaType,
      url: urlOf(INSTRUCTIONS_FILE, instructions.name),
      displayName: `${displayName}: instructions`,
      description: `Instructions for agents, in ${sections.length} section(s)${headings.length > 0 ? `: ${headings.join(", ")}` : ""}.`,
    });
  }

  const memory = project.access.publishesMemory ? await memoryOverview(project) : undefined;
  problems.push(...(memory?.problems ?? []));
  if (memory?.store && memory.content) {
    entries.push({
      namespace: "memory",
      ...typed(memory.store.mediaType),
      url: urlOf(SOURCES.memory.source, memory.store.source),
      displayName: `${displayName}: memory`,
      description: `${memory.facts?.length} fact(s), in the ${memory.profile ?? "voice"} profile.`,
    });
  }

  if (document) {
    entries.push({
      namespace: "identity",
      ...typed(document.mediaType),
      url: urlOf(SOURCES.identity.source, document.source),
      displayName: `${displayName}: identity`,
      description: identity?.description,
    });
  }

  const domain = domainOf(identity);
  return {
    host: { displayName, identifier: domain },
    domain,
    name: (document && identity?.name) || UNNAMED,
    entries,
  };
}
