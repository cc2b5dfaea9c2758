import { codeSpan } from "@mcp-cards/core";
import { oneLine, splitCode } from "../card/wording.js";

// What some renderer links with no markup: an address, a host with a path, @someone or #123.
const LINKABLE = /\/\/|www\.|[^@]@[^@]|mailto:|xmpp:|\.[a-z]{2,24}\/|^@[^/]+$|#\d/i;

// An underscore inside a word and a lone ampersand mean nothing, and are easier to read bare.
const escapeMarkup = (text: string): string =>
  text.replace(/[\\`*[\]<>~$]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&");

/** `text` on one line, with all Markdown escaped. Addresses are set as code, which no renderer links. */
export function escapeLine(text: string): string {
  const runs: { code: boolean; text: string }[] = [];
  const add = (code: boolean, part: string): void => {
    const last = runs.at(-1);
    // Two code spans that touched would read as one longer run of backticks.
    if (last?.code === code) last.text += part;
    else if (part) runs.push({ code, text: part });
  };
  for (const [index, part] of splitCode(oneLine(text)).entries()) {
    if (index % 2 === 1) add(true, part);
    else for (const word of part.split(/( )/)) add(LINKABLE.test(word), word);
  }
  return runs
    .map((run) => (run.code ? codeSpan(run.text) : escapeMarkup(run.text)))
    .join("")
    .replace(/^[#+=-]/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}

export const escapeCell = (text: string): string => escapeLine(text).replaceAll("|", "\\|");
