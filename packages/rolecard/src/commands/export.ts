import { existsSync } from "node:fs";
import { extname } from "node:path";
import { type Command, Option } from "@mcp-cards/core/cli";
import { writeFileAtomic } from "@mcp-cards/core/files";
import type { Version } from "../character-cards/character.js";
import { refusal, usageRefusal } from "../language.js";
import type { Mode } from "../markdown/markers.js";
import { COMPANIONS, type Companion } from "../roles/file-names.js";
import { libraryOf, modeOption, namedOrCurrent, withFolderFlags, wrote } from "./shared.js";

const VERSIONS: Record<string, Version> = { v1: 1, v2: 2, v3: 3 };

interface ExportFlags {
  output?: string;
  format?: Companion;
  spec?: string;
  mode: Mode;
  picture?: string;
  force?: boolean;
}

export function addExportCommand(program: Command): void {
  withFolderFlags(program.command("export"))
    .description("write a role as a Character Card")
    .argument("[role]", "default: the current role")
    .argument("[file]", "a .json, .png or .charx file (default: JSON on standard output)")
    .option("-o, --output <file>", "the same as the file argument")
    .addOption(new Option("--format <format>", "default: by the file's ending").choices(COMPANIONS))
    .addOption(
      new Option("--spec <version>", "default: as imported for JSON, else v3").choices(
        Object.keys(VERSIONS),
      ),
    )
    .addOption(modeOption())
    .option("--picture <png>", "the portrait (default: the imported one)")
    .option("--force", "replace the file if it exists")
    .action(exportRole);
}

async function exportRole(
  role: string | undefined,
  file: string | undefined,
  flags: ExportFlags,
  command: Command,
): Promise<void> {
  if (flags.output !== undefined && file !== undefined) {
    throw usageRefusal("invalid_option.two_files");
  }
  const named = flags.output ?? file;
  const format = flags.format ?? (named === undefined ? "json" : formatOf(named));
  const version = VERSIONS[flags.spec ?? ""];
  if (format === "charx" && version && version < 3) throw usageRefusal("invalid_option.charx_spec");
  if (format === "json" && flags.picture !== undefined) {
    throw usageRefusal("invalid_option.json_picture");
  }
  const library = libraryOf(command);
  const card = await namedOrCurrent(library, role);
  const target = named ?? (format === "json" ? undefined : `${card.name}.${format}`);
  if (target && existsSync(target) && !flags.force) throw refusal("file_exists", target);
  const { exportCard } = await import("../roles/export.js");
  const { bytes, notices } = await exportCard(library, card, { ...flags, format, version });
  for (const notice of notices) console.error(notice);
  if (!target) return console.log(bytes.toString().trimEnd());
  await writeFileAtomic(target, bytes);
  console.log(wrote(target));
}

function formatOf(file: string): Companion {
  const format = COMPANIONS.find((one) => `.${one}` === extname(file).toLowerCase());
  if (format) return format;
  throw usageRefusal("invalid_option.format", file);
}
