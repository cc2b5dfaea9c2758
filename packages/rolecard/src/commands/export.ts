import { existsSync } from "node:fs";
import { extname } from "node:path";
import { type Command, Option } from "@mcp-cards/core/cli";
import { writeFileAtomic } from "@mcp-cards/core/files";
import type { Version } from "../character-cards/character.js";
import { refusal } from "../language.js";
import type { Mode } from "../markdown/markers.js";
import { COMPANIONS, type Companion } from "../roles/file-names.js";
import {
  libraryOf,
  modeOption,
  namedOrCurrent,
  withFolderFlags,
  wrongUsage,
  wrote,
} from "./shared.js";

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
    throw wrongUsage(
      ["Two files were named.", "Give the file argument or --output, not both."],
      ["指定了两个文件。", "文件参数和 --output 只能用一个。"],
    );
  }
  const named = flags.output ?? file;
  const format = flags.format ?? (named === undefined ? "json" : formatOf(named));
  const version = VERSIONS[flags.spec ?? ""];
  if (format === "charx" && version && version < 3) {
    throw wrongUsage(
      ["CHARX holds only V3 cards.", "Leave out --spec."],
      ["CHARX 只能存放 V3 角色卡。", "请去掉 --spec。"],
    );
  }
  if (format === "json" && flags.picture !== undefined) {
    throw wrongUsage(
      ["JSON holds no picture.", "Export as PNG or CHARX, or leave out --picture."],
      ["JSON 不能存放图片。", "请导出为 PNG 或 CHARX，或去掉 --picture。"],
    );
  }
  const library = libraryOf(command);
  const card = await namedOrCurrent(library, role);
  const target = named ?? (format === "json" ? undefined : `${card.name}.${format}`);
  if (target && existsSync(target) && !flags.force) {
    throw refusal(
      "file_exists",
      [`${target} exists already.`, "Name another file, or replace it with --force."],
      [`${target} 已存在。`, "请换一个文件名，或用 --force 替换。"],
    );
  }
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
  throw wrongUsage(
    [`The format of ${file} is not clear.`, "End it in .json, .png or .charx, or give --format."],
    [`无法判断 ${file} 的格式。`, "请以 .json、.png 或 .charx 结尾，或指定 --format。"],
  );
}
