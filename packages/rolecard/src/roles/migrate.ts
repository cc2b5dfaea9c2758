import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "@mcp-cards/core";
import { readBytes, writeFileAtomic } from "@mcp-cards/core/files";
import { toUserError } from "@mcp-cards/core/internal";
import { entriesOf } from "../files.js";
import { t } from "../language.js";
import { MAX_CARD_BYTES } from "../limits.js";
import { cardText } from "../markdown/card-text.js";
import type { Folders } from "../settings.js";
import { foldCase } from "../text.js";
import { readChoice, writeChoice } from "./choices.js";
import { filesIn, isMarkdown, isReadme, nameOfFile, ownerOf } from "./file-names.js";
import { replaceWithHistory } from "./history.js";
import { checkName } from "./names.js";
import { withCardsLocked } from "./save.js";

export interface MigrateOptions {
  dryRun?: boolean;
  force?: boolean;
}

export interface Migration {
  sourceRoles: string;
  roles: { copied: string[]; skipped: string[] };
  currentRole: string | null;
  backups: string[];
  dryRun: boolean;
  error?: string;
}

/** Copies the cards, and the current role, of a qq-bridge installation. */
export async function migrate(
  folders: Folders,
  source: string,
  { dryRun = false, force = false }: MigrateOptions,
): Promise<Migration> {
  const sourceRoles = join(source, "roles");
  const report: Migration = {
    sourceRoles,
    roles: { copied: [], skipped: [] },
    currentRole: null,
    backups: [],
    dryRun,
  };
  if (!existsSync(sourceRoles) || !statSync(sourceRoles).isDirectory()) {
    const error = t("migrate.no_folder", sourceRoles);
    return { ...report, error };
  }

  const copy = (): Promise<void> => copyCards(folders, report, force);
  await (dryRun ? copy() : withCardsLocked(folders, copy));

  const { role } = readChoice(join(source, "state"));
  const present = [...filesIn(folders.roles).filter(isMarkdown), ...report.roles.copied].map(
    ownerOf,
  );
  const { role: ours = role } = readChoice(folders.state);
  if (role && present.includes(role) && (force || ours === role)) {
    if (!dryRun) await writeChoice(folders, role);
    report.currentRole = role;
  }
  return report;
}

async function copyCards(folders: Folders, report: Migration, force: boolean): Promise<void> {
  const { sourceRoles, roles, dryRun } = report;
  const taken = new Map(filesIn(folders.roles).map((file) => [foldCase(file), file]));
  const files = entriesOf(sourceRoles).map(({ name }) => name);
  for (const file of files.sort()) {
    const path = join(sourceRoles, file);
    const existing = taken.get(foldCase(file));
    const card =
      existing && !(force && existing === file)
        ? t("migrate.exists", existing)
        : readCard(path, file);
    if (typeof card === "string") {
      roles.skipped.push(`${file}: ${card}`);
      continue;
    }
    taken.set(foldCase(file), file);
    roles.copied.push(file);
    if (dryRun) continue;
    await replaceWithHistory(folders, join(folders.roles, file), card);
    // The source may be read-only, and its own file is untouched anyway.
    await writeFileAtomic(`${path}.bak`, card).then(
      () => report.backups.push(`${path}.bak`),
      (error: unknown) => console.error(toUserError(error).message),
    );
  }
}

/** The card's bytes, or the reason to skip the file. */
function readCard(path: string, file: string): Buffer | string {
  const notACard = t("migrate.not_a_card");
  if (!isMarkdown(file) || isReadme(file)) return notACard;
  try {
    checkName(nameOfFile(file));
    const bytes = readBytes(path, { maxBytes: MAX_CARD_BYTES });
    if (bytes) cardText(bytes, file);
    return bytes ?? notACard;
  } catch (error) {
    if (error instanceof UserError) return String(error);
    throw error;
  }
}
