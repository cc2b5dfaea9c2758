import { expect, test } from "vitest";
import { SECTIONS } from "../src/rules/all.js";

const INTRODUCTION = `# Conformance rules

<!-- Generated from the rule values. To update: pnpm reference -->

These are the rules that [\`conformance check\`](conformance.md) applies. Their ids never change. A
broken MUST is a failure, and a broken SHOULD is a warning. A level is _inferred_ when the source
has no keyword or only implies the rule. A _heuristic_ rule can guess wrong, so it only ever warns.
An _advisory_ rule gives a note, which fails no check: the official SDKs skip it themselves, or the
checker cannot tell whether it binds.
`;

function reference() {
  const anchor = (title) => title.toLowerCase().replaceAll(" ", "-");
  const contents = SECTIONS.map(
    ({ title, rules }) => `- [${title}](#${anchor(title)}): ${rules.length} rules`,
  );
  const sections = SECTIONS.flatMap(({ title, rules }) => [
    `## ${title}\n`,
    ...rules.map(({ id, level, inferred, heuristic, advisory, requires, fix, clause }) => {
      const marks = [
        `**${level}**`,
        inferred && "inferred",
        heuristic && "heuristic",
        advisory && "advisory",
      ].filter(Boolean);
      return `### \`${id}\`\n\n${marks.join(", ")}. ${requires}\n\n- Fix: ${fix}\n- Source: ${clause}\n`;
    }),
  ]);
  return [INTRODUCTION, ...contents, "", ...sections].join("\n");
}

test("docs/rules.md is what the rules say", async () => {
  await expect(reference()).toMatchFileSnapshot("../../../docs/rules.md");
});
