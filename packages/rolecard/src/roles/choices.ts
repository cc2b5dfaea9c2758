// Which role is current: one global choice, and one for each conversation that has made its own.
import { join } from "node:path";
import { errorCode, isObject, type JsonObject } from "@mcp-cards/core";
import { formatBytes, readBytes, writeFileAtomic } from "@mcp-cards/core/files";
import { locked, PRIVATE } from "../files.js";
import { jsonOf } from "../json.js";
import { refusal, say } from "../language.js";
import { MAX_JSON_BYTES } from "../limits.js";
import type { Folders } from "../settings.js";
import { ParseCache } from "./cache.js";
import { replaceKeeping } from "./history.js";

export const GLOBAL_FILE = "current-role.json";
export const CONVERSATIONS_FILE = "conversations.json";

export interface Choice {
  role?: string;
  /** Why the global file could not be read. */
  damage?: string;
}

const conversationCache = new ParseCache<ReadonlyMap<string, unknown>>();

function roleIn(record: unknown): string | undefined {
  const role = isObject(record) ? record.role : record;
  return (typeof role === "string" && role.trim()) || undefined;
}

/** The conversation's own choice, else the global one. The card may no longer exist. */
export function readChoice(state: string, conversation?: string): Choice {
  const role = conversation && roleIn(readConversations(state).get(conversation));
  if (role) return { role };
  try {
    return { role: roleIn(readObject(join(state, GLOBAL_FILE))) };
  } catch (error) {
    if (!["invalid_json", "unknown_encoding"].includes(errorCode(error) ?? "")) throw error;
    const { message } = error as Error;
    return { damage: message + say(" Choose a role again.", "请重新选择角色。") };
  }
}

/** An empty `role` clears the choice. */
export function writeChoice(folders: Folders, role: string, conversation?: string): Promise<void> {
  return conversation === undefined
    ? writeGlobal(folders, role)
    : writeConversation(folders.state, role, conversation);
}

function writeGlobal(folders: Folders, role: string): Promise<void> {
  const path = join(folders.state, GLOBAL_FILE);
  return locked(path, async () => {
    const old = readChoice(folders.state);
    const content = Buffer.from(`${JSON.stringify({ role, updatedAt: Date.now() })}\n`);
    if (old.damage) await replaceKeeping(folders, path, content, PRIVATE);
    else if (roleIn({ role }) !== old.role || !readBytes(path, { maxBytes: MAX_JSON_BYTES })) {
      await writeFileAtomic(path, content, PRIVATE);
    }
  });
}

function writeConversation(state: string, role: string, conversation: string): Promise<void> {
  const path = join(state, CONVERSATIONS_FILE);
  return locked(path, async () => {
    const all = new Map(readConversations(state));
    if ((roleIn(all.get(conversation)) ?? "") === role) return;
    if (role) all.set(conversation, { role, updatedAt: Date.now() });
    else all.delete(conversation);
    const lines = Array.from(
      all,
      ([id, one]) => `\n  ${JSON.stringify(id)}: ${JSON.stringify(one)}`,
    );
    const content = Buffer.from(`{${lines.join(",")}\n}\n`);
    if (content.length > MAX_JSON_BYTES) {
      const limit = formatBytes(MAX_JSON_BYTES);
      throw refusal(
        "too_many_conversations",
        [
          `${path} has reached its limit of ${limit}.`,
          "Clear the roles of finished conversations.",
        ],
        [`${path} 已达到上限 ${limit}。`, "请清除已结束会话的角色。"],
      );
    }
    await writeFileAtomic(path, content, PRIVATE);
  });
}

function readConversations(state: string): ReadonlyMap<string, unknown> {
  const path = join(state, CONVERSATIONS_FILE);
  const bytes = readBytes(path, { maxBytes: MAX_JSON_BYTES });
  if (!bytes) return new Map();
  return conversationCache.get(path, bytes, () => new Map(Object.entries(objectIn(bytes, path))));
}

function readObject(path: string): JsonObject | undefined {
  const bytes = readBytes(path, { maxBytes: MAX_JSON_BYTES });
  return bytes && objectIn(bytes, path);
}

function objectIn(bytes: Buffer, path: string): JsonObject {
  const value = bytes.toString().trim() === "" ? {} : jsonOf(bytes, path);
  if (isObject(value)) return value;
  throw refusal(
    "invalid_json",
    [`${path} does not hold a JSON object.`, "Correct it, or delete it."],
    [`${path} 的内容不是 JSON 对象。`, "请修正或删除该文件。"],
  );
}
