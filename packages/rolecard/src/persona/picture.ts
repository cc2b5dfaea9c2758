import { formatBytes } from "@mcp-cards/core/files";
import { embeddedPath, mainIcon } from "../character-cards/assets.js";
import type { Character } from "../character-cards/character.js";
import { unpack } from "../character-cards/charx.js";
import { isPng, pngWithCards } from "../character-cards/png.js";
import { stringIn } from "../json.js";
import { refusal } from "../language.js";
import type { Card } from "../roles/library.js";

const MAX_PICTURE_BYTES = 16 * 2 ** 20;

/** The picture that a role was imported with, as a data: address. None is ever fetched. */
export async function pictureOf(
  { name, folder }: Card,
  character: Character | undefined,
): Promise<string | undefined> {
  const icon = character && mainIcon(character.data);
  const inArchive = async (): Promise<Buffer | undefined> => {
    const path = embeddedPath(icon);
    const archive = path && folder.companion(name, "charx");
    return archive ? (await unpack(archive.bytes, archive.path)).get(path) : undefined;
  };
  const inline = /^data:image\/\w+;base64,(.*)$/s.exec(stringIn(icon?.uri))?.[1];
  const found =
    folder.companion(name, "png")?.bytes ??
    (inline ? Buffer.from(inline, "base64") : await inArchive());
  if (!found) return undefined;

  // A PNG holds the whole character, and with it what the chosen mode leaves out.
  const bytes = isPng(found) ? pngWithCards(found, {}, name) : found;
  if (bytes.length > MAX_PICTURE_BYTES) {
    throw refusal("file_too_large.picture", formatBytes(MAX_PICTURE_BYTES));
  }
  const type = isPng(bytes) ? "png" : /^(?:webp|gif|avif)$/.exec(stringIn(icon?.ext))?.[0];
  return `data:image/${type ?? "jpeg"};base64,${bytes.toString("base64")}`;
}
