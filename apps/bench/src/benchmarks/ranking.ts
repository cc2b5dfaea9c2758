import { binOf, scratchFolder } from "../support/places.js";
import type { Row } from "../support/report.js";
import { Session } from "../support/session.js";
import { type QuestionSet, questionSets } from "./question-sets.js";

const TOP = 5;

/** How often `recall` puts the right passage in the top five, beside plain BM25 on the same set. */
export async function* ranking(): AsyncGenerator<Row> {
  for (const set of questionSets()) {
    const facts = set.passages.map(
      (text, index) => `    - ${JSON.stringify({ id: `p${index}`, text })}\n`,
    );
    const cwd = scratchFolder({ "project.fafm": `memory:\n  facts:\n${facts.join("")}` });
    const session = await Session.open({ args: [binOf("context-card")], cwd });
    let found = 0;
    for (const { text, passage } of set.questions) {
      if (
        (await session.call("recall", { query: text, limit: TOP })).includes(`\n- [p${passage}] `)
      )
        found++;
    }
    const { unanswered = [] } = set;
    let empty = 0;
    for (const query of unanswered)
      if (!(await session.call("recall", { query })).includes("\n- [p")) empty++;
    await session.close();
    const { length } = set.questions;
    yield {
      work: `Right passage in the top five, ${set.name} (${length} questions)`,
      unit: "%",
      ours: (100 * found) / length,
      beside: ["plain BM25", (100 * foundByPlainBm25(set)) / length],
      target: { atLeast: 1 },
    };
    if (unanswered.length === 0) continue;
    const known = new Set(set.passages.flatMap(termsOf));
    const wordless = unanswered.filter((text) => !termsOf(text).some((term) => known.has(term)));
    yield {
      work: `Nothing returned where nothing answers, ${set.name} (${unanswered.length} questions)`,
      unit: "%",
      ours: (100 * empty) / unanswered.length,
      beside: ["plain BM25", (100 * wordless.length) / unanswered.length],
    };
  }
}

/** Lower-case words, and character pairs for Han text. */
function termsOf(text: string): string[] {
  return (text.toLowerCase().match(/\p{sc=Han}+|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu) ?? []).flatMap(
    (run) => {
      const characters = [...run];
      const isHanRun = characters.length > 1 && /\p{sc=Han}/u.test(run);
      return isHanRun
        ? characters.slice(1).map((second, index) => characters[index] + second)
        : run;
    },
  );
}

// Written apart from the product's, so that the two cannot share a fault.
function foundByPlainBm25({ passages, questions }: QuestionSet): number {
  const [k1, b] = [1.2, 0.75];
  const documents = passages.map(termsOf);
  const average = documents.flat().length / documents.length;
  return questions.filter(({ text, passage }) => {
    const scores = documents.map(() => 0);
    for (const term of new Set(termsOf(text))) {
      const counts = documents.map((terms) => terms.filter((other) => other === term).length);
      const having = counts.filter(Boolean).length;
      const idf = Math.log(1 + (documents.length - having + 0.5) / (having + 0.5));
      counts.forEach((count, index) => {
        const length = (documents[index]?.length ?? 0) / average;
        scores[index] =
          (scores[index] ?? 0) + (idf * count * (k1 + 1)) / (count + k1 * (1 - b + b * length));
      });
    }
    const own = scores[passage] ?? 0;
    return own > 0 && scores.filter((score) => score > own).length < TOP;
  }).length;
}
