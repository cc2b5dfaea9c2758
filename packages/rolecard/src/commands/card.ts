import {
  addCardFlags,
  addOutputFlags,
  cardOptionsFromFlags,
  type OutputFlags,
  outputCard,
} from "@mcp-cards/card-renderer/tooling";
import { UserError } from "@mcp-cards/core";
import type { Command } from "@mcp-cards/core/cli";
import { isInside, realPathOf } from "@mcp-cards/core/internal";
import { usageRefusal } from "../language.js";
import type { Mode } from "../markdown/markers.js";
import { ownerOf } from "../roles/file-names.js";
import { libraryOf, modeOption, namedOrCurrent, withFolderFlags, wrote } from "./shared.js";

interface CardFlags extends OutputFlags {
  mode: Mode;
}

export function addCardCommand(program: Command): void {
  const command = withFolderFlags(program.command("card"))
    .summary("draw a role as a card")
    .description("Draws a role as a card. At a terminal, writes NAME.card.html and opens it.")
    .argument("[role]", "default: the current role");
  addOutputFlags(command).addOption(modeOption());
  addCardFlags(command).action(draw);
}

async function draw(role: string | undefined, flags: CardFlags, command: Command): Promise<void> {
  const { output, format, mode } = flags;
  const options = cardOptionsFromFlags(flags);
  const library = libraryOf(command);
  if (
    output &&
    ownerOf(output) &&
    isInside(realPathOf(library.folders.roles), realPathOf(output))
  ) {
    throw usageRefusal("invalid_option.output", output);
  }
  const card = await namedOrCurrent(library, role);
  const character = library.character(card);
  const { cardModelOf } = await import("../persona/card-model.js");
  const model = cardModelOf(card, character, mode);
  if (format === "html") {
    const { pictureOf } = await import("../persona/picture.js");
    // The card is still worth drawing without its picture.
    model.picture = await pictureOf(card, character).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      console.error(error.message);
      return undefined;
    });
  }
  const { renderHtml, renderMarkdown } = await import("@mcp-cards/card-renderer");
  const drawn = format === "html" ? renderHtml(model, options) : `${renderMarkdown(model)}\n`;
  const written = await outputCard(drawn, `${card.name}.card.html`, flags);
  if (written) console.error(wrote(written));
}
