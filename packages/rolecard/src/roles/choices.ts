// Which role is current: one global choice, and one for each project and conversation that has its own.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isObject } from "@mcp-cards/core";
import { formatBytes, readBytes, writeFileAtomic } from "@mcp-cards/core/files";
import { errorCode } from "@mcp-cards/core/internal";
import { locked, PRIVATE } from "../files.js";
import { jsonOf } from "../json.js";
import { refusal, t } from "../language.js";
import { MAX_JSON_BYTES } from "../limits.js";
import type { Folders } from "../settings.js";
import { ParseCache } from "./cache.js";
import { replaceWithHistory } from "./history.js";

export const GLOBAL_FILE = "current-role.json";
export const CONVERSATIONS_FILE = "conversations.json";
export const PROJECTS_FILE = "projects.json";

/** Where a choice applies: in the conversation, else in the project, else globally. */
export interface Place {
  conversation?: string;
  project?: string;
}

export interface Choice {
  role?: string;
  /** Whether the card is the project's, and not the person's own. */
  isProjectRole?: boolean;
  /** Why the global file could not be read. */
  fault?: string;
}

const recordCache = new ParseCache<ReadonlyMap<string, unknown>>();

function roleIn(record: unknown): string | undefined {
  const role = isObject(record) ? record.role : record;
  return (typeof role === "string" && role.trim()) || undefined;
}

/** The conversation's own choice, else the project's, else the global one. The card may be gone. */
export function readChoice(state: string, { conversation, project }: Place = {}): Choice {
  for (const [file, key] of [
    [CONVERSATIONS_FILE, conversation],
    [PROJECTS_FILE, project],
  ] as const) {
    const record = key && readRecords(join(state, file)).get(key);
    const owner = isObject(record) ? record.project : undefined;
    // A project's card is current nowhere else. A project may also have chosen to have no role.
    const applies = roleIn(record) ? !owner || owner === project : record && file === PROJECTS_FILE;
    if (applies) return { role: roleIn(record), isProjectRole: owner !== undefined };
  }
  try {
    return { role: roleIn({ role: readRecords(join(state, GLOBAL_FILE)).get("role") }) };
  } catch (error) {
    if (!["invalid_json", "unknown_encoding"].includes(errorCode(error) ?? "")) throw error;
    const { message } = error as Error;
    return { fault: message + t("role.choose_again") };
  }
}

/** An empty `role` clears the choice. `owner` is the project that the card came with. */
export function writeChoice(
  folders: Folders,
  role: string,
  { conversation, project }: Place = {},
  owner?: string,
): Promise<void> {
  const record = { role, project: owner };
  const { state } = folders;
  if (conversation)
    return writeRecord(join(state, CONVERSATIONS_FILE), conversation, role ? record : undefined);
  return project
    ? writeRecord(join(state, PROJECTS_FILE), project, record)
    : writeGlobal(folders, role);
}

/** Drops a project's own choice. */
export const deleteProjectChoice = ({ state }: Folders, project: string): Promise<void> =>
  writeRecord(join(state, PROJECTS_FILE), project, undefined);

function writeGlobal(folders: Folders, role: string): Promise<void> {
  const path = join(folders.state, GLOBAL_FILE);
  return locked(path, async () => {
    const old = readChoice(folders.state);
    const content = Buffer.from(`${JSON.stringify({ role, updatedAt: Date.now() })}\n`);
    if (old.fault) await replaceWithHistory(folders, path, content, PRIVATE);
    else if (roleIn({ role }) !== old.role || !existsSync(path)) {
      await writeFileAtomic(path, content, PRIVATE);
    }
  });
}

function writeRecord(
  path: string,
  key: string,
  record: { role: string; project: string | undefined } | undefined,
): Promise<void> {
  return locked(path, async () => {
    const all = new Map(readRecords(path));
    const old = all.get(key);
    const isSame = isObject(old) && old.role === record?.role && old.project === record?.project;
    if (isSame || (!record && !all.has(key))) return;
    if (record) all.set(key, { ...record, updatedAt: Date.now() });
    else all.delete(key);
    const lines = Array.from(
      all,
      ([id, one]) => `\n  ${JSON.stringify(id)}: ${JSON.stringify(one)}`,
    );
    const content = Buffer.from(`{${lines.join(",")}\n}\n`);
    if (content.length > MAX_JSON_BYTES) {
      throw refusal("too_many_conversations", path, formatBytes(MAX_JSON_BYTES));
    }
    await writeFileAtomic(path, content, PRIVATE);
  });
}

function readRecords(path: string): ReadonlyMap<string, unknown> {
  const bytes = readBytes(path, { maxBytes: MAX_JSON_BYTES });
  if (!bytes) return new Map();
  return recordCache.get(path, bytes, () => {
    const value = bytes.toString().trim() === "" ? {} : jsonOf(bytes, path);
    if (!isObject(value)) throw refusal("invalid_json.not_object", path);
    return new Map(Object.entries(value));
  });
}
