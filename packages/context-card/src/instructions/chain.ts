// Which instruction files apply to a path, with the files that they import.
import { resolve } from "node:path";
import { UserError } from "@mcp-cards/core";
import { errorCode, isFolder, isInside, realPathOf } from "@mcp-cards/core/internal";
import { findFile, requireInside } from "../project/files.js";
import { problemOf } from "../project/problems.js";
import { type Instructions, instructionsOf, type ReadContext } from "./document.js";
import { importsIn, readImport } from "./imports.js";
import { limitedReader, TOTAL_LIMIT_CODE } from "./limited-reader.js";

const MAX_IMPORT_DEPTH = 5;
const MAX_IMPORTS = 100;

export interface Chain {
  /** Nearest first, each followed by what it imports. No file is there twice. */
  files: Instructions[];
  /** Why something that was named is not among the files. */
  notices: string[];
}

export function chainFor(reader: ReadContext, path = "."): Chain {
  const read = limitedReader();
  const notices: string[] = [];
  const owners = foldersAbove(reader, path).flatMap((folder) => {
    try {
      return instructionsOf(reader, folder, read);
    } catch (error) {
      if (errorCode(error) !== TOTAL_LIMIT_CODE) throw error;
      notices.push(problemOf(error));
      return [];
    }
  });
  const chain = withImports(reader, owners, read);
  return { ...chain, notices: [...notices, ...chain.notices] };
}

type Read = ReturnType<typeof limitedReader>;

export function withImports(
  reader: ReadContext,
  owners: readonly Instructions[],
  read: Read,
): Chain {
  const { exposed } = reader;
  const files: Instructions[] = [];
  const notices = new Set<string>();
  const seen = new Set<string>();
  let imports = 0;

  const add = (file: Instructions, trail: readonly string[]): void => {
    if (seen.has(file.path)) return;
    seen.add(file.path);
    files.push(file);
    for (const { target, typedAs } of importsIn(reader, file)) {
      const skip = (reason: string): unknown =>
        notices.add(`${file.name} imports ${target}, which is not included: ${reason}`);
      if (exposed || ++imports > MAX_IMPORTS) {
        notices.add(
          exposed
            ? "No @ import is followed for a caller without the token, or by an exposed server."
            : `Imports past the first ${MAX_IMPORTS} are not included.`,
        );
        return;
      }
      try {
        const imported = readImport(reader, file, target, read);
        if (typedAs)
          notices.add(
            `Claude Code does not follow ${typedAs} in ${file.name}: put a space after ${target}.`,
          );
        if (typeof imported === "string") skip(imported);
        else if ([...trail, file.path].includes(imported.path))
          notices.add(`${file.name} imports ${target} in a loop; it is included once.`);
        else if (trail.length >= MAX_IMPORT_DEPTH)
          skip(`imports nest at most ${MAX_IMPORT_DEPTH} deep.`);
        else add({ ...imported, importedBy: file.name }, [...trail, file.path]);
      } catch (error) {
        skip(problemOf(error));
        if (errorCode(error) === TOTAL_LIMIT_CODE)
          return void notices.add(`Nor are the later imports of ${file.name}.`);
      }
    }
  };
  for (const owner of owners) add(owner, []);
  return { files, notices: [...notices] };
}

/** The folders from `path` up to the project, relative to it. The path need not exist yet. */
function foldersAbove({ root, exposed }: ReadContext, path: string): string[] {
  let inside = resolve(root, path.replaceAll("\\", "/").replaceAll("\0", ""));
  // An absolute path may reach the project through a link, as /tmp does on macOS. A remote caller
  // must learn nothing about files outside the project, so its links are not resolved.
  if (!isInside(root, inside) && !exposed) inside = realPathOf(inside);
  if (!isInside(root, inside)) {
    throw new UserError({
      code: "outside_project",
      message: `path: ${JSON.stringify(path)} is not inside the project.`,
      next: "Give a path relative to the project's root.",
    });
  }
  const parts = requireInside(root, inside).name.split("/").filter(Boolean);
  const folders = [""];
  for (const part of parts) {
    const found = findFile(root, [folders[0], part].filter(Boolean).join("/"));
    if (!found || !isFolder(found.path)) break;
    folders.unshift(found.name);
  }
  return folders;
}
