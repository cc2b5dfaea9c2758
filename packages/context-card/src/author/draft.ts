// Facts as Markdown. It holds no date, so the same repository always gives the same text.

import { codeSpan } from "@mcp-cards/core";
import { shorten } from "../text/shorten.js";
import { runsTests } from "./ci/checks.js";
import { compact, PURPOSES, type Purpose } from "./facts/facts.js";
import type { RepositoryFacts } from "./facts/gather.js";

const MAX_MEMBERS = 40;
const MAX_PROGRAMS = 10;
const MAX_CI_COMMANDS = 30;
const MAX_DESCRIPTION_LENGTH = 160;

/** Text from a manifest, which must not open a heading, a fence or a comment, nor import a file. */
const escapeMarkdown = (text: string): string =>
  text.replace(/<(?=[!/?a-z])|(?<![a-z\d])@/gi, "\\$&").replace(/^(?=[#>=-]|```|~~~)/, "\\");

const bullets = (items: readonly string[]): string => items.map((item) => `- ${item}`).join("\n");
const atMost = (count: number, items: string[]): string[] =>
  items.length > count ? [...items.slice(0, count), `and ${items.length - count} more`] : items;

function firstSentence(text: string): string {
  const [sentence = ""] = text.split(/(?<=[a-z)]{2}[.!?]) (?=\p{Lu})/u, 1);
  return shorten(sentence, MAX_DESCRIPTION_LENGTH);
}

function definitionOfDone(
  { ci }: RepositoryFacts,
  commandsFor: (purpose: Purpose) => string[],
): string[] {
  const tests = commandsFor("test");
  if (ci.length === 0) {
    const own = [...tests, ...(["lint", "types", "formatCheck"] as const).flatMap(commandsFor)];
    return compact(
      own.length > 0 &&
        `This folder has no GitHub, GitLab or CircleCI checks. Its own are ${own.join(", ")}.`,
    );
  }
  const lists = ci.flatMap(({ name, forSomePaths, checks }) => {
    if (checks.length === 0) return [];
    const lines = checks.map(({ command, folder, needs, after }) =>
      compact(
        codeSpan(command),
        folder && `in ${codeSpan(folder)}`,
        after && `after ${codeSpan(after)}`,
        needs.length > 0 && `(needs ${needs.map(codeSpan).join(", ")})`,
      ).join(" "),
    );
    const when = forSomePaths ? ", for changes to the paths that it names" : "";
    return [`These pass, as in ${codeSpan(name)}${when}:`, bullets(atMost(MAX_CI_COMMANDS, lines))];
  });
  const partial = ci.filter(({ leftOut }) => leftOut.length > 0);
  const lacksTests =
    tests.length > 0 &&
    partial.some(({ leftOut }) => leftOut.some(runsTests)) &&
    !ci.some(({ checks }) => checks.some(({ command }) => runsTests(command)));
  const names = partial.map(({ name }) => codeSpan(name)).join(", ");
  return compact(
    ...lists,
    names &&
      `Some checks need CI's own setup and are not listed: see ${names}.${lacksTests ? ` For its tests, run ${tests[0]}.` : ""}`,
  );
}

export function draft(facts: RepositoryFacts, withTitle: boolean): string {
  const { intent, settingsTemplate } = facts;
  const commandsFor = (purpose: Purpose): string[] =>
    facts.commands.filter((one) => one.purpose === purpose).map(({ command }) => codeSpan(command));
  const commandList = (...purposes: Purpose[]): string =>
    bullets(
      purposes
        .filter((purpose) => commandsFor(purpose).length > 0)
        .map((purpose) => `${PURPOSES[purpose][0]}: ${commandsFor(purpose).join(", ")}`),
    );
  const summary = intent?.goal ?? facts.description;
  const members = facts.members.map(({ folder, name, description, test }) =>
    compact(
      codeSpan(`${folder}/`),
      name && ` is ${codeSpan(name)}`,
      description && `: ${escapeMarkdown(firstSentence(description))}`,
      test && ` (test: ${codeSpan(test)})`,
    ).join(""),
  );
  const programs = facts.programs.map(
    ({ path, name }) => `${codeSpan(path)}: the ${name ? codeSpan(name) : "main"} program`,
  );

  const sections: Record<string, (string | false | undefined)[]> = {
    Project: [
      summary && escapeMarkdown(summary),
      intent?.who && `**Who it's for:** ${escapeMarkdown(intent.who)}`,
      intent?.why && `**Why:** ${escapeMarkdown(intent.why)}`,
      facts.stack.length > 0 && `**Stack:** ${escapeMarkdown(facts.stack.join(" · "))}`,
      facts.pins.length > 0 && `**Toolchain:** ${facts.pins.join(", ")}`,
      intent &&
        intent.keyFiles.length > 0 &&
        `**Start here:**\n\n${bullets(intent.keyFiles.map(codeSpan))}`,
    ],
    "Setup & build": [commandList("install", "build", "run")],
    "Run the tests": [
      commandList("test", "oneTest", "lint", "lintFix", "types", "formatCheck", "format", "check"),
    ],
    "Where things live": [
      bullets([
        ...atMost(MAX_PROGRAMS, [...new Set(programs)]),
        ...atMost(MAX_MEMBERS, members),
        ...facts.standardPaths.map(({ name, role }) => `${codeSpan(name)}: ${role}`),
      ]),
    ],
    Conventions: [bullets(facts.conventions)],
    "AI contributions": [
      facts.aiPolicy && `Read the project's rules on them first, in ${codeSpan(facts.aiPolicy)}.`,
    ],
    "Definition of Done": definitionOfDone(facts, commandsFor),
    "Security & secrets": [
      settingsTemplate &&
        `${codeSpan(settingsTemplate)} lists the settings. Real values stay out of the repository.`,
    ],
  };
  const written = Object.entries(sections).flatMap(([heading, parts]) =>
    parts.some(Boolean) ? [`## ${heading}`, ...compact(...parts)] : [],
  );
  return compact(withTitle && `# AGENTS.md — ${escapeMarkdown(facts.name)}`, ...written).join(
    "\n\n",
  );
}
