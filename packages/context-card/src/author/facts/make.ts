import { type Facts, namedCommands } from "./facts.js";
import type { Repository } from "./repository.js";

// A rule's targets. `:=` and `::=` assign, and `target: NAME = value` only sets a variable.
const RULE = /^([\w./-][\w ./-]*)::?(?![:=])(?![^#;\n]*=)/gm;

export function makeFacts(repository: Repository): Facts {
  const name = repository.find("GNUmakefile", "Makefile");
  const text = (name && repository.text(name)) || "";
  const rules = text
    .replace(/\\\n/g, " ")
    .replace(/^define\b[\s\S]*?(?:^endef\b|(?![\s\S]))/gm, "");
  const targets = [...rules.matchAll(RULE)].flatMap(([, names = ""]) => names.trim().split(/ +/));
  return { commands: namedCommands(targets, (target) => `make ${target}`) };
}
