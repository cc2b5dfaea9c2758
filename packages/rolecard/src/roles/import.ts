import { parse } from "node:path";
import { formatBytes, readBytes } from "@mcp-cards/core/files";
import { absentAssets } from "../character-cards/assets.js";
import { type Character, characterIn } from "../character-cards/character.js";
import { CARD_ENTRY, isZip, unpack } from "../character-cards/charx.js";
import { stringifyExactly } from "../character-cards/long-integers.js";
import { markdownOf } from "../character-cards/markdown.js";
import { cardInPng, isPng } from "../character-cards/png.js";
import { unsupportedFeatures } from "../character-cards/unsupported.js";
import { textOf } from "../files.js";
import { scalarText } from "../json.js";
import { quotedList, refusal, t } from "../language.js";
import { MAX_IMPORT_BYTES, MAX_JSON_BYTES } from "../limits.js";
import { lorebookOf } from "../lorebook/entries.js";
import type { Folders } from "../settings.js";
import { isMarkdown } from "./file-names.js";
import { safeName } from "./names.js";
import { type NewCard, type Saved, saveCard } from "./save.js";

export interface ImportOptions {
  /** Defaults to the character's name, made safe. */
  name?: string;
  /** Replaces a card of that name. Otherwise a default name gets a number. */
  force?: boolean;
}

export interface Imported extends Saved {
  character?: Character;
  notices: string[];
}

interface Source {
  json: Buffer;
  container?: "png" | "charx";
  files?: ReadonlyMap<string, Buffer>;
}

const MAX_NAMED = 30;

const OTHER_PICTURES: [format: string, start: RegExp][] = [
  ["WebP", /^RIFF.{4}WEBP/s],
  ["JPEG", /^\xff\xd8\xff/],
  ["GIF", /^GIF8[79]a/],
  ["AVIF", /^.{4}ftypavi/s],
];

/** Everything is read and checked before the first write. */
export async function importCard(
  folders: Folders,
  file: string,
  { name, force }: ImportOptions = {},
): Promise<Imported> {
  const bytes = readInput(file);
  const ifTaken = force ? "replace" : name === undefined ? "number" : "refuse";
  const save = (card: NewCard): Promise<Saved> =>
    saveCard(folders, { ...card, name: name ?? card.name }, ifTaken);
  const fallbackName = safeName(parse(file).name) || "character";
  if (isMarkdown(file)) {
    const card = { name: fallbackName, content: textOf(bytes, file), companions: {} };
    return { ...(await save(card)), notices: [] };
  }

  const source = await sourceOf(bytes, file);
  const character = characterIn(source.json, file);
  // A lorebook over the limits is refused now, and not at its first use.
  lorebookOf(character.data.character_book);
  const { fields } = character;
  const saved = await save({
    name: safeName(fields.name) || fallbackName,
    content: markdownOf({ ...fields, name: fields.name.trim() || name || fallbackName }),
    companions: {
      json: storedJson(character, file),
      ...(source.container && { [source.container]: bytes }),
    },
  });
  return { ...saved, character, notices: noticesOf(character, source) };
}

export function readInput(file: string): Buffer {
  const bytes = readBytes(file, { maxBytes: MAX_IMPORT_BYTES });
  if (bytes?.length) return bytes;
  throw refusal(bytes ? "not_a_card.empty" : "file_not_found", file);
}

/** Detects the format by content, since sites rename and convert what they serve. */
async function sourceOf(bytes: Buffer, file: string): Promise<Source> {
  const inPng = isPng(bytes) ? cardInPng(bytes, file) : undefined;
  if (inPng) return { json: inPng, container: "png" };
  if (isZip(bytes)) {
    const files = await unpack(bytes, file);
    const json = files.get(CARD_ENTRY);
    if (json) return { json, container: "charx", files };
    throw refusal("not_a_card.archive", file, CARD_ENTRY);
  }
  if (isPng(bytes)) throw refusal("no_card_in_picture", file);
  const [format] =
    OTHER_PICTURES.find(([, start]) => start.test(bytes.toString("latin1", 0, 12))) ?? [];
  if (format) throw refusal("unsupported_picture.format", file, format);
  if (/\.ya?ml$/i.test(file))
    return {
      json: (await import("../character-cards/yaml.js")).jsonOfYaml(textOf(bytes, file), file),
    };
  if (bytes.length > MAX_JSON_BYTES) throw jsonTooLarge(file);
  return { json: bytes };
}

// Indented, so that a lorebook can be edited by hand, unless only the compact form is in the limit.
function storedJson({ document }: Character, file: string): Buffer {
  const compact = Buffer.from(stringifyExactly(document));
  if (compact.length > MAX_JSON_BYTES) throw jsonTooLarge(file);
  if (compact.length > MAX_JSON_BYTES / 8) return compact;
  const indented = Buffer.from(`${stringifyExactly(document, 2)}\n`);
  return indented.length > MAX_JSON_BYTES ? compact : indented;
}

const jsonTooLarge = (file: string): Error =>
  refusal("file_too_large.json", file, formatBytes(MAX_JSON_BYTES));

function noticesOf(character: Character, { container, files }: Source): string[] {
  const { document, data } = character;
  const unsupported = quotedList(unsupportedFeatures(character), MAX_NAMED);
  const version = Number(scalarText(document.spec_version));
  const absent = quotedList(absentAssets(data, files ?? new Map(), container === "png"));
  return [
    version > 3 && t("import.newer_version", version),
    unsupported && t("import.unsupported", unsupported),
    absent && t("import.absent_assets", absent),
  ].flatMap((notice) => notice || []);
}
