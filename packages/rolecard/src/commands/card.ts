import { resolve } from "node:path";
import { addCardFlags, cardOptionsFromFlags } from "@mcp-cards/card-renderer/tooling";
import { openInBrowser } from "@mcp-cards/core";
import { type Command, Option } from "@mcp-cards/core/cli";
import { isInside, realPathOf, writeFileAtomic } from "@mcp-cards/core/files";
import type { Mode } from "../persona/markers.js";
import { portraitOf } from "../persona/portrait.js";
import { ownerOf } from "../roles/folder.js";
import {
  libraryOf,
  modeOption,
  namedOrCurrent,
  withFolderFlags,
  wrongUsage,
  wrote,
} from "./shared.js";

interface CardFlags {
  output?: string;
  stdout?: boolean;
  format: "html" | "markdown";
  mode: Mode;
}

export function addCardCommand(program: Command): void {
  const command = withFolderFlags(program.command("card"))
    .summary("draw a role as a card")
    .description("Draws a role as a card. At a terminal, writes NAME.card.html and opens it.")
    .argument("[role]", "default: the current role")
    .option("-o, --output <path>", "write to this file")
    .addOption(new Option("--stdout", "print it, even at a terminal").conflicts("output"))
    .addOption(new Option("--format <format>").choices(["html", "markdown"]).default("html"))
    .addOption(modeOption());
  addCardFlags(command).action(draw);
}

async function draw(role: string | undefined, flags: CardFlags, command: Command): Promise<void> {
  const { output, stdout, format, mode } = flags;
  const options = cardOptionsFromFlags(flags);
  const library = libraryOf(command);
  if (
    output &&
    ownerOf(output) &&
    isInside(realPathOf(library.folders.roles), realPathOf(output))
  ) {
    throw wrongUsage(
      [
        `${output} would be a role card, or replace one.`,
        "Name a file outside the folder of cards.",
      ],
      [`${output} 会成为角色卡或覆盖已有角色卡。`, "请指定角色目录之外的文件。"],
    );
  }
  const card = await namedOrCurrent(library, role);
  const portrait = portraitOf(card, library.character(card), mode);
  const { renderHtml, renderMarkdown } = await import("@mcp-cards/card-renderer");
  const drawn = format === "html" ? renderHtml(portrait, options) : renderMarkdown(portrait);

  const showsPage = !output && !stdout && format === "html" && process.stdout.isTTY;
  const target = showsPage ? `${card.name}.card.html` : output;
  if (!target) return console.log(drawn.trimEnd());
  await writeFileAtomic(target, drawn);
  console.error(wrote(target));
  if (showsPage) await openInBrowser(resolve(target));
}
