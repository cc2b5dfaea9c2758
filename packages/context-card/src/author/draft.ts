// Facts as Markdown. It holds no date, so the same repository always gives the same text.
import { codeSpan } from "@mcp-cards/core";
import { type Purpose, present } from "./facts/facts.js";
import type { Gathered } from "./facts/gather.js";

const MAX_MEMBERS = 40;
const MAX_CI_COMMANDS = 15;

const LABELS: Record<Purpose, string> = {
  install: "Install",
  build: "Build",
  run: "Run",
  test: "Test",
  lint: "Lint",
  types: "Check types",
  format: "Format",
  check: "All checks",
};

/** Text from a manifest, which must not open a heading, a fence or a comment. */
const prose = (text: string): string =>
  text.replace(/<(?=[!/?a-z])/gi, "\\<").replace(/^(?=[#>@=-]|```|~~~)/, "\\");

const bullets = (items: readonly string[]): string => items.map((item) => `- ${item}`).join("\n");
const atMost = (count: number, items: string[]): string[] =>
  items.length > count ? [...items.slice(0, count), `and ${items.length - count} more`] : items;

export function draft(facts: Gathered, withTitle: boolean): string {
  const { intent, settingsTemplate } = facts;
  const commandsFor = (purpose: Purpose): string[] =>
    facts.commands.filter((one) => one.purpose === purpose).map(({ command }) => codeSpan(command));
  const commandList = (...purposes: Purpose[]): string =>
    bullets(
      purposes
        .filter((purpose) => commandsFor(purpose).length > 0)
        .map((purpose) => `${LABELS[purpose]}: ${commandsFor(purpose).join(", ")}`),
    );
  const summary = intent?.goal ?? facts.description;
  const members = facts.members.map(({ folder, name, test }) =>
    present(
      codeSpan(`${folder}/`),
      name && `is ${codeSpan(name)}`,
      test && `(test: ${codeSpan(test)})`,
    ).join(" "),
  );
  const gates = [
    ...commandsFor("test"),
    ...commandsFor("lint"),
    ...commandsFor("types"),
    ...commandsFor("check"),
  ];

  const sections: Record<string, (string | false | undefined)[]> = {
    Project: [
      summary && prose(summary),
      intent?.who && `**Who it's for:** ${prose(intent.who)}`,
      intent?.why && `**Why:** ${prose(intent.why)}`,
      facts.stack.length > 0 && `**Stack:** ${prose(facts.stack.join(" · "))}`,
      intent &&
        intent.keyFiles.length > 0 &&
        `**Start here:**\n\n${bullets(intent.keyFiles.map(codeSpan))}`,
    ],
    "Setup & build": [commandList("install", "build", "run")],
    "Run the tests": [commandList("test", "lint", "types", "format", "check")],
    "What CI runs": facts.ci.flatMap(({ name, commands }) => [
      `From ${codeSpan(name)}:`,
      bullets(
        atMost(
          MAX_CI_COMMANDS,
          commands.map(
            ({ command, folder }) => codeSpan(command) + (folder ? ` in ${codeSpan(folder)}` : ""),
          ),
        ),
      ),
    ]),
    "Where things live": [
      bullets([
        ...atMost(MAX_MEMBERS, members),
        ...facts.landmarks.map(({ name, role }) => `${codeSpan(name)}: ${role}`),
      ]),
    ],
    Conventions: [bullets(facts.conventions)],
    Guardrails: [
      bullets([
        "Always OK: reading the code, and running its build, tests and checks.",
        "Ask first: adding a dependency, changing CI, or deleting data.",
        "Never: committing a secret, or turning off a failing test or check.",
      ]),
    ],
    "Definition of Done": [gates.length > 0 && `These pass: ${gates.join(", ")}.`],
    "Security & secrets": [
      settingsTemplate &&
        `${codeSpan(settingsTemplate)} lists the settings. Real values stay out of the repository.`,
    ],
  };
  const written = Object.entries(sections).flatMap(([heading, parts]) =>
    parts.some(Boolean) ? [`## ${heading}`, ...present(...parts)] : [],
  );
  return present(withTitle && `# AGENTS.md — ${prose(facts.name)}`, ...written).join("\n\n");
}
