const MIB = 2 ** 20;

export const MAX_CARD_BYTES = 2 * MIB;
export const MAX_CARD_LINES = 100_000;
/** Leaves room, within a file name's 255 bytes, for the endings that we add. */
export const MAX_NAME_BYTES = 200;
/** A Character Card's JSON, and the file of conversations. */
export const MAX_JSON_BYTES = 16 * MIB;
export const MAX_JSON_DEPTH = 100;
export const MAX_JSON_ELEMENTS = 2_000_000;
export const MAX_IMPORT_BYTES = 128 * MIB;
export const MAX_ASSET_BYTES = 64 * MIB;
export const MAX_UNPACKED_BYTES = 256 * MIB;
export const MAX_ARCHIVE_ENTRIES = 10_000;
export const MAX_LORE_ENTRIES = 20_000;
export const MAX_LORE_KEYS = 200_000;
export const MAX_RECENT_CHARS = 200_000;
export const MAX_BODY_BYTES = MIB;
