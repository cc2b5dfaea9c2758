import { parse } from "node:path";
import { UsageError } from "@mcp-cards/core";
import { createProgram, Option, runProgram } from "@mcp-cards/core/cli";
import { fileNotFound, readStdin, readText } from "@mcp-cards/core/files";
import { realPathOf } from "@mcp-cards/core/internal";
import { cardFromDocument } from "./documents/recognise.js";
import { manifest } from "./manifest.js";
import { renderMarkdown } from "./markdown/card.js";
import { renderHtml } from "./page/page.js";
import { MAX_DOCUMENT_BYTES } from "./server.js";
import { addCardFlags, cardOptionsFromFlags } from "./tooling/flags.js";
import { addOutputFlags, type OutputFlags, outputCard } from "./tooling/output.js";

interface RenderFlags extends OutputFlags {
  detail?: "tldr" | "full";
}

async function readDocument(file: string): Promise<string> {
  const limit = { maxBytes: MAX_DOCUMENT_BYTES };
  if (file === "-") return (await readStdin(limit)).text;
  if (/^https?:\/\//i.test(file)) {
    throw new UsageError({
      code: "not_a_file",
      message: "FILE is an address, and nothing is fetched.",
      next: "Download it first, or pipe it in: curl -s ADDRESS | card-renderer render -",
    });
  }
  const document = readText(file, limit);
  if (document) return document.text;
  throw fileNotFound(file);
}

async function render(file: string, flags: RenderFlags): Promise<void> {
  const { output, format, detail } = flags;
  const options = cardOptionsFromFlags(flags);
  if (output && realPathOf(output) === realPathOf(file)) {
    throw new UsageError({
      code: "output_is_input",
      message: `--output names ${file}, the document itself.`,
      next: "Name another file.",
    });
  }
  const card = cardFromDocument(await readDocument(file), file === "-" ? "Standard input" : file);
  const drawn =
    format === "html" ? renderHtml(card, options) : `${renderMarkdown(card, { detail })}\n`;
  const pageFile = `${file === "-" ? "document" : parse(file).name}.card.html`;
  const written = await outputCard(drawn, pageFile, flags);
  if (written) console.error(`Wrote ${written}`);
}

export async function runCommandLine(args: readonly string[]): Promise<void> {
  const { name, description, version } = manifest;
  const program = createProgram(
    name,
    `${description}.\nWith no arguments, it speaks MCP on stdio.`,
    version,
  );
  const command = program
    .command("render")
    .summary("draw a JSON document as a card")
    .description(
      "Draws a JSON document as a card. At a terminal, writes NAME.card.html and opens it.",
    )
    .argument("<file>", "a Server Card, an AI Catalog or an A2A Agent Card; - for standard input");
  addOutputFlags(command).addOption(
    new Option("--detail <detail>", "how much Markdown").choices(["tldr", "full"]),
  );
  addCardFlags(command).action(render);
  await runProgram(program, args);
}
