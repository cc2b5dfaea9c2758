import { crc32 } from "node:zlib";
import { zipSync } from "fflate";
import { filled, HARD_MARKDOWN, MIB, mebibytes, nested, TOO_DEEP } from "./inputs.js";
import { type Attempt, command, past, post, type Trial, tool, under } from "./trial.js";

const SERVER = "rolecard";
const rendered = (text: () => string, args = {}): Attempt =>
  tool(
    SERVER,
    "role_context_render",
    () => ({ "roles/a.md": text() }),
    () => ({ name: "a", ...args }),
  );
const imported = (name: string, content: () => string | Uint8Array): Attempt =>
  command(`${SERVER} import ${name}`, () => ({ [name]: content() }));
const character = (data: object = {}): string =>
  JSON.stringify({
    spec: "chara_card_v3",
    spec_version: "3.0",
    data: { name: "Ann", description: "A guide.", ...data },
  });
const lorebook = (entries: number, key = (_n: number) => "a"): string =>
  character({
    character_book: {
      entries: Array.from({ length: entries }, (_, n) => ({
        keys: [key(n)],
        content: "b",
        enabled: true,
      })),
    },
  });
/** The largest lorebook against the longest conversation. */
const scanned = (key: (n: number) => string): Attempt =>
  tool(
    SERVER,
    "role_context_render",
    () => ({ "roles/a.md": "# Ann\n", "roles/a.card.json": lorebook(20_000, key) }),
    () => ({ name: "a", recent: filled("a", 200_000) }),
  );

function charx(files: number, bytes: number): Uint8Array {
  const zeros = new Uint8Array(bytes);
  const assets = Array.from({ length: files }, (_, n) => [`assets/${n}.bin`, zeros]);
  return zipSync(
    { "card.json": Buffer.from(character()), ...Object.fromEntries(assets) },
    { level: 1 },
  );
}

function png(emptyChunks: number): Uint8Array {
  const chunk = (type: string, data = Buffer.alloc(0)): Buffer => {
    const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    whole.writeUInt32BE(data.length);
    whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4);
    return whole;
  };
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.from("00000001000000010800000000", "hex")),
    ...Array(emptyChunks).fill(chunk("IDAT")),
    chunk("tEXt", Buffer.from(`ccv3\0${btoa(character())}`)),
    chunk("IEND"),
  ]);
}

/** As much as a card may hold: 2 MiB, or 100,000 lines. */
const fullCard = (unit: string): string =>
  unit.includes("\n") ? unit.repeat(99_999) : filled(unit, 2 * MIB);

export const rolecard: Trial[] = [
  past(
    "a card over 2 MiB",
    mebibytes(2),
    rendered(() => filled("a", 2 * MIB + 1)),
  ),
  past(
    "a card of 1 MiB of blank lines",
    /100,?000/,
    rendered(() => `a${filled("\n", MIB)}a`),
  ),
  ...HARD_MARKDOWN.flatMap(([name, unit]) => [
    under(
      `a card full of ${name}, rendered`,
      rendered(() => fullCard(unit)),
    ),
    under(
      `a card full of ${name}, drawn`,
      command(`${SERVER} card a --stdout`, () => ({ "roles/a.md": fullCard(unit) })),
    ),
  ]),
  past(
    "`recent` over 200,000 characters",
    /200,?000/,
    rendered(() => "a", { recent: filled("a", 200_001) }),
  ),
  past(
    "an import over 128 MiB",
    mebibytes(128),
    imported("a.png", () => new Uint8Array(128 * MIB + 1)),
  ),
  past(
    "JSON over 16 MiB",
    mebibytes(16),
    imported("a.json", () => character({ creator_notes: filled("a", 16 * MIB) })),
  ),
  past(
    "JSON 1,000,000 deep",
    TOO_DEEP,
    imported("a.json", () =>
      character({ extensions: { a: "HERE" } }).replace('"HERE"', nested(1e6)),
    ),
  ),
  under(
    "JSON, 15 MiB of `{}`",
    imported("a.json", () =>
      character({ extensions: { a: ["HERE"] } }).replace('"HERE"', `${filled("{},", 15 * MIB)}0`),
    ),
  ),
  past(
    "a PNG of 200,001 chunks",
    /200,?000/,
    imported("a.png", () => png(200_001)),
  ),
  under(
    "a PNG of 199,000 chunks",
    imported("a.png", () => png(199_000)),
  ),
  past(
    "a CHARX of 10,001 files",
    /10,?000/,
    imported("a.charx", () => charx(10_001, 0)),
  ),
  past(
    "a CHARX with a file that inflates to 65 MiB",
    mebibytes(64),
    imported("a.charx", () => charx(1, 65 * MIB)),
  ),
  past(
    "a CHARX that inflates to 260 MiB",
    mebibytes(256),
    imported("a.charx", () => charx(5, 52 * MIB)),
  ),
  under(
    "a CHARX that inflates to 252 MiB",
    imported("a.charx", () => charx(4, 63 * MIB)),
  ),
  past(
    "a lorebook of 20,001 entries",
    /20,?000/,
    imported("a.json", () => lorebook(20_001)),
  ),
  under(
    "a lorebook of 20,000 entries",
    imported("a.json", () => lorebook(20_000)),
  ),
  under(
    "a lorebook of 20,000 keys that nearly match, scanned",
    scanned((n) => `aaaaaaaa${n}`),
  ),
  past(
    "a lorebook of 20,000 patterns that never finish, scanned",
    /too slow/,
    scanned((n) => `/(a+)+${n}/`),
  ),
  past(
    "conversations.json over 16 MiB",
    mebibytes(16),
    tool(
      SERVER,
      "role_list",
      () => ({ "state/conversations.json": `{${filled(" ", 16 * MIB)}}` }),
      () => ({ conversation: "a" }),
    ),
  ),
  past(
    "a request over 1 MiB",
    /1 MiB|too large/i,
    post(SERVER, "/api/role/save", () => filled(" ", MIB + 1)),
  ),
  under(
    "a request 400,000 deep",
    post(SERVER, "/api/role/save", () => `{"name":"a","content":${nested(400_000)}}`),
  ),
];
