import { open } from "node:fs/promises";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { UserError } from "@mcp-cards/core";
import { errorCode } from "@mcp-cards/core/internal";
import * as z from "zod";

// A backup is gzipped JSON lines: a header; for each table its name and columns, then its rows as
// arrays; and an end that counts the rows.

export const FORMAT = "mcp-cards relay backup";
// A card is at most 1 MiB, and escaping can double it.
const MAX_LINE_CHARACTERS = 8 * 2 ** 20;
const MAX_BLANK_LINES = 1_000_000;

export const Header = z.object({
  format: z.literal(FORMAT),
  /** How many migrations the database had. */
  schema: z.int().positive(),
  created_at: z.iso.datetime(),
  source: z.enum(["sqlite", "postgres"]).optional(),
});

export type Header = z.infer<typeof Header>;

export const Entry = z.union([
  z.array(z.union([z.string(), z.int(), z.null()])),
  z.object({ table: z.string(), columns: z.array(z.string()).min(1).max(100) }),
  z.object({ end: z.int(), rows: z.record(z.string(), z.int()).optional() }),
]);

export interface Summary {
  file: string;
  createdAt: string;
  accounts: number;
  cards: number;
}

export const damaged = (file: string, why: string): UserError =>
  new UserError({
    code: "backup_damaged",
    message: `${file} is not a whole relay backup: ${why}. Nothing was changed.`,
    next: "Use a file that `relay backup` wrote, copied in binary mode.",
  });

/** The file's lines as values, whether it is still gzipped or was unpacked on its way here. */
export async function* valuesIn(file: string): AsyncGenerator<unknown> {
  let rest = "";
  let blankLines = 0;
  const parse = (line: string): unknown => {
    try {
      return JSON.parse(line.trim());
    } catch {
      throw damaged(file, "a line is not JSON in UTF-8");
    }
  };
  try {
    const decoder = new TextDecoder("utf-8", { fatal: true });
    for await (const chunk of await bytesIn(file)) {
      const lines = decoder.decode(chunk, { stream: true }).split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      if (rest.length > MAX_LINE_CHARACTERS) throw damaged(file, "a line is over 8 MiB");
      for (const line of lines) {
        if (line.trim()) yield parse(line);
        else if (++blankLines > MAX_BLANK_LINES)
          throw damaged(file, `it is over the limit of ${MAX_BLANK_LINES} blank lines`);
      }
    }
  } catch (error) {
    const code = errorCode(error) ?? "";
    if (code.startsWith("Z_")) throw damaged(file, "it is cut short or corrupt");
    if (code.startsWith("ERR_ENCODING")) throw damaged(file, "it is not UTF-8");
    throw code === "EISDIR" ? Object.assign(error as Error, { path: file }) : error;
  }
  if (rest.trim()) yield parse(rest);
}

async function bytesIn(file: string): Promise<Readable> {
  const handle = await open(file);
  const { buffer } = await handle.read(Buffer.alloc(2), 0, 2, 0).catch(async (error) => {
    await handle.close();
    throw error;
  });
  const bytes = handle.createReadStream({ start: 0 });
  return buffer.toString("hex") === "1f8b" ? pipeline(bytes, createGunzip(), () => {}) : bytes;
}
