import { join } from "node:path";
import { formatBytes, readBytes } from "@mcp-cards/core/files";
import { embeddedPath, mainIcon } from "../character-cards/assets.js";
import type { Character } from "../character-cards/character.js";
import { unpack } from "../character-cards/charx.js";
import { isPng, pngWithCards } from "../character-cards/png.js";
import { stringIn } from "../json.js";
import { refusal } from "../language.js";
import { MAX_IMPORT_BYTES } from "../limits.js";
import { type Companion, companionFile } from "../roles/file-names.js";
import type { Card, Library } from "../roles/library.js";

const MAX_PICTURE_BYTES = 16 * 2 ** 20;

/** The picture that a role was imported with, as a data: address. None is ever fetched. */
export async function pictureOf(
  library: Library,
  card: Card,
  character: Character | undefined,
): Promise<string | undefined> {
  const pathOf = (kind: Companion): string =>
    join(library.folders.roles, companionFile(card.name, kind));
  const read = (kind: Companion): Buffer | undefined =>
    readBytes(pathOf(kind), { maxBytes: MAX_IMPORT_BYTES });
  const icon = character && mainIcon(character.data);
  const inArchive = async (): Promise<Buffer | undefined> => {
    const archive = embeddedPath(icon) && read("charx");
    return archive
      ? (await unpack(archive, pathOf("charx"))).get(embeddedPath(icon) ?? "")
      : undefined;
  };
  const inline = /^data:image\/\w+;base64,(.*)$/s.exec(stringIn(icon?.uri))?.[1];
  const found = read("png") ?? (inline ? Buffer.from(inline, "base64") : await inArchive());
  if (!found) return undefined;

  // A PNG holds the whole character, and with it what the chosen mode leaves out.
  const bytes = isPng(found) ? pngWithCards(found, {}, card.name) : found;
  if (bytes.length > MAX_PICTURE_BYTES) {
    const limit = formatBytes(MAX_PICTURE_BYTES);
    throw refusal(
      "file_too_large",
      [`The picture is over the limit of ${limit}.`, "Use a smaller one."],
      [`图片超过上限 ${limit}。`, "请使用较小的图片。"],
    );
  }
  const type = isPng(bytes) ? "png" : /^(?:webp|gif|avif)$/.exec(stringIn(icon?.ext))?.[0];
  return `data:image/${type ?? "jpeg"};base64,${bytes.toString("base64")}`;
}
