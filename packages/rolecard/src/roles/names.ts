import { cutText } from "@mcp-cards/core";
import { quoted, refusal } from "../language.js";
import { MAX_NAME_BYTES } from "../limits.js";
import { nfc } from "../text.js";
import { isReadme } from "./file-names.js";

// What some file system forbids, and what would let a name pass for another on screen.
const UNSAFE = /[/\\<>:"|?*\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
const UNSAFE_EDGE = /^[.\s]+|[.\s]+$/g;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(?=\.|$)/i;

export function isRoleName(name: string): boolean {
  return (
    name !== "" &&
    Buffer.byteLength(name) <= MAX_NAME_BYTES &&
    name.search(UNSAFE) < 0 &&
    name.search(UNSAFE_EDGE) < 0 &&
    !(process.platform === "win32" && WINDOWS_DEVICE.test(name))
  );
}

/** The trimmed name. An unsafe one is refused: altering it could reach another card. */
export function checkName(given: string): string {
  const name = given.trim();
  if (name === "") throw refusal("invalid_role_name.empty");
  if (isRoleName(name)) return name;
  throw refusal("invalid_role_name.unsafe", quoted(name), MAX_NAME_BYTES);
}

/** A new card's name must also be one that its folder can take to Windows. */
export function checkNewName(name: string): void {
  if (isReadme(`${name}.md`)) throw refusal("invalid_role_name.readme");
  if (!WINDOWS_DEVICE.test(checkName(name))) return;
  throw refusal("invalid_role_name.device", quoted(name));
}

/** The nearest safe name to a character's, with room for a number after it. It may be empty. */
export function safeName(character: string): string {
  let name = cutText(nfc(character).replace(UNSAFE, " ").replace(/\s+/g, " "), 400);
  name = name.replace(UNSAFE_EDGE, "");
  while (Buffer.byteLength(name) > MAX_NAME_BYTES - 20) name = cutText(name, name.length - 1);
  return name
    .replace(UNSAFE_EDGE, "")
    .replace(WINDOWS_DEVICE, "$&_")
    .replace(/^readme$/i, "$&_");
}
