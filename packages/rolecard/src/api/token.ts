import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { readText, writeFileAtomic } from "@mcp-cards/core/files";
import { locked, PRIVATE } from "../files.js";
import { settings } from "../settings.js";

export const tokenPath = (state: string): string => join(state, "http-token");

/** The API's token. The file is read on every request, so replacing it takes effect at once. */
export async function apiToken(state: string): Promise<string> {
  const path = tokenPath(state);
  const stored = (): string | undefined => readText(path, { maxBytes: 4096 })?.text.trim();
  return (
    settings.token.read() ||
    stored() ||
    locked(path, async () => {
      const made = stored();
      if (made) return made;
      const token = randomBytes(24).toString("hex");
      await writeFileAtomic(path, `${token}\n`, PRIVATE);
      return token;
    })
  );
}
