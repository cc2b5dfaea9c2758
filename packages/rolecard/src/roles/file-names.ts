// The file names in a folder of cards: NAME.md, and beside an imported one its NAME.card.* companions.
import { statSync } from "node:fs";
import { join } from "node:path";
import { entriesOf } from "../files.js";

/** `json` is the Character Card's data. The others are the file that it came in, for its pictures. */
export const COMPANIONS = ["json", "png", "charx"] as const;
export type Companion = (typeof COMPANIONS)[number];

export const companionFile = (name: string, kind: Companion): string => `${name}.card.${kind}`;
export const isReadme = (file: string): boolean => file.toLowerCase() === "readme.md";
export const isMarkdown = (file: string): boolean => /\.md$/i.test(file);
export const nameOfFile = (card: string): string => card.slice(0, -".md".length);

/** The role that a card or a companion belongs to. */
export function ownerOf(file: string): string | undefined {
  return /^(.+?)\.(?:[mM][dD]|card\.(?:json|png|charx))$/.exec(file)?.[1];
}

/** The names of a folder's files, links to files included. */
export function filesIn(folder: string): string[] {
  return entriesOf(folder)
    .filter(
      (entry) => entry.isFile() || (entry.isSymbolicLink() && isFile(join(folder, entry.name))),
    )
    .map((entry) => entry.name);
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
