import type { Repository } from "../repository.js";
import { type Facts, namedCommands } from "./facts.js";

// A rule's targets and recipe. `:=` and `::=` assign, and `target: NAME = value` only sets a variable.
const RULE = /^([\w./-][\w ./-]*)::?(?![:=])(?![^#;\n]*=)(.*(?:\n\t.*)*)/gm;

export function makeFacts(repository: Repository): Facts {
  const name = repository.find("GNUmakefile", "Makefile");
  const text = (name && repository.text(name)) || "";
  const rules = text
    .replace(/\\\n/g, " ")
    .replace(/^define\b[\s\S]*?(?:^endef\b|(?![\s\S]))/gm, "");
  const targets = new Map(
    [...rules.matchAll(RULE)].flatMap(([, names = "", recipe = ""]) =>
      names.split(/ +/).map((target): [string, string] => [target, recipe]),
    ),
  );
  return { commands: namedCommands(targets, (target) => `make ${target}`) };
}
