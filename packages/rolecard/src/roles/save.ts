import { join } from "node:path";
import { locked } from "../files.js";
import { quoted, refusal } from "../language.js";
import { cardBytes } from "../markdown/card-text.js";
import type { Folders } from "../settings.js";
import { foldCase, nfc } from "../text.js";
import {
  COMPANIONS,
  type Companion,
  companionFile,
  filesIn,
  isMarkdown,
  nameOfFile,
} from "./file-names.js";
import { replaceWithHistory } from "./history.js";
import { checkName, checkNewName } from "./names.js";

export interface NewCard {
  name: string;
  content: string;
  /** Given, these become the card's only companions. Left out, an existing card keeps its own. */
  companions?: Partial<Record<Companion, Buffer>>;
}

export interface Saved {
  name: string;
  path: string;
  created: boolean;
  previous: string | undefined;
  /** Where the companions that were replaced or removed are now. */
  movedToHistory: string[];
}

/** What to do when a card has the name already, in any letter case. */
type IfTaken = "replace" | "number" | "refuse";

/** One lock for the whole folder, since two names can be one file. */
export function withCardsLocked<T>({ roles }: Folders, work: () => Promise<T>): Promise<T> {
  return locked(join(roles, ".rolecard"), work, { wholeFolder: true });
}

export async function saveCard(folders: Folders, card: NewCard, ifTaken: IfTaken): Promise<Saved> {
  const wanted = checkName(card.name);
  const content = cardBytes(card.content, wanted);
  return withCardsLocked(folders, async () => {
    const { name, existing } = placeFor(filesIn(folders.roles).filter(isMarkdown), wanted, ifTaken);
    if (!existing) checkNewName(name);
    const movedToHistory: string[] = [];
    // The card is written last, so it never appears without its companions. A new card must not
    // inherit those of a deleted one.
    for (const kind of card.companions || !existing ? COMPANIONS : []) {
      const path = join(folders.roles, companionFile(name, kind));
      const { previous } = await replaceWithHistory(folders, path, card.companions?.[kind]);
      if (previous) movedToHistory.push(previous);
    }
    const path = join(folders.roles, existing ?? `${name}.md`);
    const { previous } = await replaceWithHistory(folders, path, content);
    return { name, path, created: !existing, previous, movedToHistory };
  });
}

function placeFor(
  files: string[],
  wanted: string,
  ifTaken: IfTaken,
): { name: string; existing?: string } {
  const taken = new Map(files.map((file) => [foldCase(file), file]));
  const holderOf = (name: string): string | undefined => taken.get(foldCase(`${name}.md`));
  const existing = files.includes(`${wanted}.md`) ? `${wanted}.md` : holderOf(wanted);
  if (!existing) return { name: wanted };
  if (ifTaken === "number") {
    let number = 2;
    while (holderOf(`${wanted}-${number}`)) number++;
    return { name: `${wanted}-${number}` };
  }
  const name = nameOfFile(existing);
  if (ifTaken === "replace" && nfc(name) === nfc(wanted)) return { name, existing };
  throw refusal("role_exists", quoted(name), ifTaken === "refuse");
}
