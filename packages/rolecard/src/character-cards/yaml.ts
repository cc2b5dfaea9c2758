import { parse, YAMLError } from "yaml";
import { refusal } from "../language.js";
import { cardBytes } from "../markdown/card-text.js";
import { unixLines } from "../text.js";

/** text-generation-webui and SillyTavern keep simple characters as YAML. */
export function jsonOfYaml(text: string, file: string): Buffer {
  // Such a file is only a card's text, and has a card's limits.
  cardBytes(text, file);
  try {
    const options = { schema: "failsafe", logLevel: "error", uniqueKeys: false } as const;
    return Buffer.from(JSON.stringify(parse(unixLines(text), options)));
  } catch (error) {
    const line = (error instanceof YAMLError && error.linePos?.[0].line) || 1;
    throw refusal("invalid_card.yaml", file, line);
  }
}
