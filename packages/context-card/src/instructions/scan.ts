// Every instruction file in a project, and the chains of them that some hosts would cut.

import { formatBytes } from "@mcp-cards/core/files";
import { distinctBy } from "../collections.js";
import { sourceFolders, withParents } from "../project/folders.js";
import { problemOf } from "../project/problems.js";
import { INSTRUCTION_NAMES } from "../sources.js";
import { type Chain, withImports } from "./chain.js";
import { type Instructions, instructionsOf, type ReadContext } from "./document.js";
import { limitedReader } from "./limited-reader.js";

/** Where some hosts, such as Codex, stop reading instruction files. */
const HOST_BUDGET_BYTES = 32 * 1024;
const MAX_FOLDERS = 50_000;
const MAX_FILES = 500;
const MAX_WARNINGS = 10;
const lowerCaseNames = INSTRUCTION_NAMES.map((name) => name.toLowerCase().split("/")[0]);

export interface InstructionScan extends Chain {
  /** The project's own file, which is also first among `files`. */
  main: Instructions | undefined;
  /** One for each chain that passes the hosts' budget. */
  warnings: string[];
}

export function scanInstructions(reader: ReadContext): InstructionScan {
  const notices: string[] = [];
  const read = limitedReader();
  const owners = new Map<string, Instructions[]>();
  for (const folder of foldersWithInstructions(reader.root, notices)) {
    try {
      const files = instructionsOf(reader, folder, read);
      if (files.length > 0) owners.set(folder, files);
    } catch (error) {
      if (folder === "") throw error;
      notices.push(problemOf(error));
    }
  }
  // Each file has its own count of imports, as it has when it is asked for by path.
  const chains = new Map(
    [...owners].map(([folder, files]) => [folder, withImports(reader, files, read)]),
  );
  return {
    main: owners.get("")?.[0],
    files: distinct([...chains.values()].flatMap(({ files }) => files)),
    notices: [...new Set([...notices, ...[...chains.values()].flatMap((chain) => chain.notices)])],
    warnings: budgetWarnings(chains),
  };
}

const distinct = (files: Instructions[]): Instructions[] => distinctBy(files, ({ path }) => path);

function foldersWithInstructions(root: string, notices: string[]): string[] {
  const found = [""];
  let visited = 0;
  for (const { name: folder, entries } of sourceFolders(root)) {
    if (visited++ === MAX_FOLDERS || found.length > MAX_FILES) {
      notices.push(
        `The search for nested instruction files stops at ${MAX_FOLDERS} folders or ${MAX_FILES} files. Others still apply by path.`,
      );
      break;
    }
    if (folder && entries.some(({ name }) => lowerCaseNames.includes(name.toLowerCase())))
      found.push(folder);
  }
  return found.sort();
}

function budgetWarnings(chains: Map<string, Chain>): string[] {
  const warnings = [...chains.keys()].flatMap((folder) => {
    const above = ["", ...withParents(folder).reverse()];
    const files = distinct(above.flatMap((one) => chains.get(one)?.files ?? []));
    const bytes = files.reduce((sum, { parsed }) => sum + parsed.bytes, 0);
    if (bytes <= HOST_BUDGET_BYTES) return [];
    const names = files.map(({ name }) => name).join(" + ");
    return `${names}: ${formatBytes(bytes)}, past the ${formatBytes(HOST_BUDGET_BYTES)} at which some hosts drop the rest.`;
  });
  const more = warnings.length - MAX_WARNINGS;
  return more > 0
    ? [...warnings.slice(0, MAX_WARNINGS), `${more} more chains of files pass it too.`]
    : warnings;
}
