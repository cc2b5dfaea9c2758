import { cutText, revealInvisible, UsageError } from "@mcp-cards/core";
import type { Command } from "@mcp-cards/core/cli";
import { toUserError } from "@mcp-cards/core/internal";
import { stringIn } from "../json.js";
import { quoted, t, usageRefusal } from "../language.js";
import { storedEntries } from "../lorebook/entries.js";
import type { Imported, ImportOptions } from "../roles/import.js";
import { libraryOf, withFolderFlags } from "./shared.js";

const MAX_NOTES_SHOWN = 2000;

export function addImportCommand(program: Command): void {
  withFolderFlags(program.command("import"))
    .description("turn Character Cards into role cards")
    .argument("<file...>", "a V1, V2 or V3 card as PNG, JSON, YAML or CHARX, or a Markdown card")
    .option("--name <name>", "the role's name (default: the character's)")
    .option("--force", "replace a card of the same name, keeping its text in the history")
    .action(async (files: string[], flags: ImportOptions, command: Command) => {
      if (flags.name !== undefined && files.length > 1) throw usageRefusal("invalid_option.name");
      const { importCard } = await import("../roles/import.js");
      const { folders } = libraryOf(command);
      for (const file of files) {
        try {
          reportImport(await importCard(folders, file, flags));
        } catch (error) {
          if (error instanceof UsageError) throw error;
          console.error(`rolecard: ${toUserError(error)}`);
          process.exitCode = 1;
        }
      }
    });
}

function reportImport({
  name,
  path,
  previous,
  movedToHistory,
  character,
  notices,
}: Imported): void {
  const entries = storedEntries(character?.data.character_book).length;
  const notes = stringIn(character?.data.creator_notes).trim();
  // Someone else's text, on its way to a terminal.
  const shown = revealInvisible(cutText(notes, MAX_NOTES_SHOWN)).replaceAll("\n", "\n    ");
  const more = notes.length > MAX_NOTES_SHOWN ? "…" : "";
  const details = [
    previous && t("import.previous_text", previous),
    ...movedToHistory.map((kept) => t("import.previous_companion", kept)),
    entries > 0 && t("import.lorebook", entries),
    notes && t("import.notes") + shown + more,
    ...notices,
  ];
  console.log(t("import.done", quoted(name), path));
  for (const detail of details) if (detail) console.log(`  ${detail}`);
}
