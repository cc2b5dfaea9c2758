import type { JsonObject } from "@mcp-cards/core";
import {
  absentAssets,
  chunkAssets,
  EMBEDDED,
  embeddedPath,
  mainIcon,
} from "../character-cards/assets.js";
import type { Character, Version } from "../character-cards/character.js";
import { CARD_ENTRY, pack, unpack } from "../character-cards/charx.js";
import { editedCharacter } from "../character-cards/edited.js";
import { stringifyExactly } from "../character-cards/long-integers.js";
import { blankPng, isPng, pngWithCards } from "../character-cards/png.js";
import { asVersion, lostInV1, v2Copy } from "../character-cards/versions.js";
import { stringIn } from "../json.js";
import { quotedList, refusal, t } from "../language.js";
import { lostInV2 } from "../lorebook/v2.js";
import { isKept } from "../markdown/filter.js";
import type { Mode } from "../markdown/markers.js";
import type { Companion } from "./file-names.js";
import { readInput } from "./import.js";
import type { Card, Library } from "./library.js";

export interface ExportOptions {
  format: Companion;
  /** Defaults to the imported version for JSON, and to 3 otherwise. */
  version?: Version;
  mode?: Mode;
  /** The path of a PNG to use as the portrait. */
  picture?: string;
}

interface Media {
  /** A PNG with no card in it. */
  portrait?: Buffer;
  /** The rest of the CHARX that the card came in. */
  files: Map<string, Buffer>;
}

const ICON_PATH = "assets/icon/images/main.png";

export async function exportCard(
  library: Library,
  card: Card,
  { format, version: wanted, mode = "v2", picture }: ExportOptions,
): Promise<{ bytes: Buffer; notices: string[] }> {
  const character = editedCharacter(card, library.character(card), mode);
  const version = wanted ?? (format === "json" ? character.version : 3);
  const document = asVersion(character, version);
  const media = await mediaOf(card, character, picture);

  const lost = [
    ...card.sections
      .filter((one) => !isKept(one, mode))
      .map((one) => `${one.heading} [${one.mode}]`),
    ...(version === 1 ? lostInV1(character) : []),
    ...(version === 2 && character.version === 3 ? lostInV2(character.data.character_book) : []),
  ];
  if (format !== "charx") {
    const inPng = format === "png" && media.portrait !== undefined;
    const missing = absentAssets(character.data, new Map(), inPng);
    lost.push(...missing.filter((path) => media.files.has(path)));
  }
  if (format !== "png" || picture) lost.push(...chunkAssets(character.data));
  const notices = lost.length > 0 ? [t("export.omitted", quotedList(lost))] : [];

  if (format === "json") return { bytes: jsonBytes(document), notices };
  if (format === "charx") return { bytes: charxOf(document, media, Boolean(picture)), notices };
  const cards = version === 3 ? { chara: v2Copy(character), ccv3: document } : { chara: document };
  return { bytes: pngWithCards(media.portrait ?? blankPng(), cards, card.name), notices };
}

const jsonBytes = (document: JsonObject): Buffer =>
  Buffer.from(`${stringifyExactly(document, 2)}\n`);

async function mediaOf(
  card: Card,
  { data }: Character,
  picture: string | undefined,
): Promise<Media> {
  const [archive, png] = [
    card.folder.companion(card.name, "charx"),
    card.folder.companion(card.name, "png"),
  ];
  const files = archive ? await unpack(archive.bytes, archive.path) : new Map<string, Buffer>();
  const icon = picture
    ? readInput(picture)
    : (png?.bytes ?? files.get(embeddedPath(mainIcon(data)) ?? ""));
  const source = picture ?? (png ?? archive)?.path ?? card.name;
  if (icon && isPng(icon)) return { files, portrait: pngWithCards(icon, {}, source) };
  if (!picture) return { files };
  throw refusal("unsupported_picture.not_png", picture);
}

function charxOf(original: JsonObject, { portrait, files }: Media, isChosen: boolean): Buffer {
  const document = structuredClone(original);
  const data = document.data as JsonObject;
  if (portrait) {
    const icon = mainIcon(data);
    const path = embeddedPath(icon);
    const embedded = { uri: EMBEDDED + ICON_PATH, ext: "png" };
    // The path comes from the imported card, so it is reused only if it is safe to unpack.
    const held = files.get(path ?? "");
    if (path && (held ? isPng(held) : /^\w[\w-]*(?:\/\w[\w-]*)*\.png$/.test(path))) {
      files.set(path, portrait);
    } else {
      files.set(ICON_PATH, portrait);
      // An icon that is held elsewhere keeps its address, unless another picture was asked for.
      if (!icon)
        data.assets = [data.assets ?? [], { type: "icon", name: "main", ...embedded }].flat();
      else if (isChosen || !/^(?:https?|data):/i.test(stringIn(icon.uri)))
        Object.assign(icon, embedded);
    }
  }
  return pack(files.set(CARD_ENTRY, jsonBytes(document)));
}
