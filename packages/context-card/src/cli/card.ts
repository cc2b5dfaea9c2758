import { addCardFlags, cardOptionsFromFlags, outputCard } from "@mcp-cards/card-renderer/tooling";
import { type Command, Option } from "@mcp-cards/core/cli";
import { sharedView } from "../card/shared-view.js";
import { CARD_FILE } from "../sources.js";
import { currentProject, print, say } from "./terminal.js";

interface CardFlags {
  expanded?: boolean;
  stdout?: boolean;
  save?: boolean;
  markdown?: boolean;
  memory: boolean;
}

export function addCardCommand(program: Command): void {
  const card = program
    .command("card")
    .description(`write ${CARD_FILE} here and open it; when piped, print it`);
  addCardFlags(card);
  card
    .option("--stdout", "print the page, even at a terminal")
    .addOption(
      new Option("--save", "write the file, even when piped").conflicts(["stdout", "markdown"]),
    )
    .option("--markdown", "print a Markdown card instead")
    .option("--no-memory", "for sharing: leave out facts, overrides and files that git ignores")
    .action(drawCard);
}

async function drawCard(flags: CardFlags): Promise<void> {
  const options = cardOptionsFromFlags(flags);
  const { cardOf, renderHtml, renderMarkdown } = await import("../card/card.js");
  const project = await currentProject();
  const { card, problems } = await cardOf(flags.memory ? project : sharedView(project));
  for (const problem of problems) say(`Warning: ${problem}`);
  const detail = flags.expanded ? "full" : "tldr";
  if (flags.markdown) return print(`${renderMarkdown(card, { detail })}\n`);
  const written = await outputCard(renderHtml(card, options), CARD_FILE, flags);
  if (written) say(`Wrote ${written}.`);
}
