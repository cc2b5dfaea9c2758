import { UsageError } from "@mcp-cards/core";
import type { Command } from "@mcp-cards/core/cli";
import type { CardOptions } from "../card/model.js";
import { cardOptions, checkOptions } from "../card/options.js";

export function addCardFlags(command: Command): Command {
  return command
    .option("--theme <theme>", "light, dark or auto (default: auto)")
    .option("--accent <hex>", "the accent colour, as in '#0f766e'")
    .option("--expanded", "lay both faces flat, with everything open")
    .option("--portrait", "stand the card upright");
}

/** The options that `addCardFlags` parsed. A wrong value is a `UsageError`. */
export function cardOptionsFromFlags(flags: object): CardOptions {
  const layout = "portrait" in flags && flags.portrait ? "portrait" : undefined;
  return checkOptions(cardOptions, { ...flags, layout }, UsageError);
}
