import { isObject, type JsonObject } from "@mcp-cards/core";
import { stringIn } from "../json.js";

// The specification spells it so.
export const EMBEDDED = "embeded://";

const assetsOf = (data: JsonObject): JsonObject[] =>
  Array.isArray(data.assets) ? data.assets.filter(isObject) : [];

/** The asset's path inside a CHARX, if that is where it lives. */
export function embeddedPath(asset: JsonObject | undefined): string | undefined {
  const uri = stringIn(asset?.uri);
  return uri.startsWith(EMBEDDED) ? uri.slice(EMBEDDED.length) : undefined;
}

/** The assets that older apps keep in chunks of the PNG itself. */
export const chunkAssets = (data: JsonObject): string[] =>
  assetsOf(data)
    .map(({ uri }) => stringIn(uri))
    .filter((uri) => uri.startsWith("__asset:"));

export function mainIcon(data: JsonObject): JsonObject | undefined {
  const icons = assetsOf(data).filter(({ type }) => type === "icon");
  return icons.find(({ name }) => name === "main") ?? icons[0];
}

/** The paths of embedded assets that are not among `files`. A PNG is its own main icon. */
export function absentAssets(
  data: JsonObject,
  files: ReadonlyMap<string, Buffer>,
  inPng: boolean,
): string[] {
  const shown = inPng ? mainIcon(data) : undefined;
  return assetsOf(data)
    .flatMap((asset) => (asset === shown ? [] : (embeddedPath(asset) ?? [])))
    .filter((path) => !files.has(path));
}
