// Questions with the passages that answer them. The public sets are not kept in this repository.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { repository } from "../support/places.js";

const DEBIAN_FAQ = "/usr/share/doc/debian/FAQ";

export interface QuestionSet {
  name: string;
  passages: string[];
  questions: { text: string; passage: number }[];
  /** Questions that no passage answers. */
  unanswered?: string[];
}

/** A made-up project in apps/bench/questions/. A model wrote and labelled them. */
export interface Project {
  /** Each fact with the questions that it answers. */
  facts: Record<string, string[]>;
  unanswered: string[];
  /** Each prompt with the first words of the facts that bear on it. */
  prompts: Record<string, string[]>;
}

export function projects(): [name: string, project: Project][] {
  const folder = join(repository, "apps/bench/questions");
  return readdirSync(folder).map((file) => [
    basename(file, ".json"),
    JSON.parse(readFileSync(join(folder, file), "utf8")),
  ]);
}

const projectSets = (): QuestionSet[] =>
  projects().map(([name, { facts, unanswered }]) => ({
    name: `model-labelled ${name}`,
    passages: Object.keys(facts),
    questions: Object.values(facts).flatMap((texts, passage) =>
      texts.map((text) => ({ text, passage })),
    ),
    unanswered,
  }));

/** Ours, then those of QUESTION_SETS (SQuAD files, or folders of the Debian FAQ) or an installed FAQ. */
export function questionSets(): QuestionSet[] {
  const paths =
    process.env.QUESTION_SETS?.split(delimiter) ?? [DEBIAN_FAQ].filter((path) => existsSync(path));
  if (paths.length === 0)
    console.error("No public set is measured: install debian-faq, or set QUESTION_SETS.");
  return projectSets().concat(
    paths.flatMap((path) => (path.endsWith(".json") ? squad(path) : debianFaqs(path))),
  );
}

interface Squad {
  data: { paragraphs: { context: string; qas: { question: string }[] }[] }[];
}

function squad(path: string): QuestionSet {
  const paragraphs = (JSON.parse(readFileSync(path, "utf8")) as Squad).data.flatMap(
    (article) => article.paragraphs,
  );
  return {
    name: basename(path),
    passages: paragraphs.map(({ context }) => context),
    questions: paragraphs.flatMap(({ qas }, passage) =>
      qas.map(({ question }) => ({ text: question, passage })),
    ),
  };
}

const plain = (markup: string): string =>
  markup
    .replace(/<[^>]*>/g, " ")
    .replace(/&\w+;/g, " ")
    .replace(/\s+/g, " ")
    .trim();

/** One set for each language. A heading is a question, and the text under it, without it, the passage. */
function debianFaqs(folder: string): QuestionSet[] {
  const pages = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const sets = new Map<string, QuestionSet>();
  for (const page of pages) {
    const language = /\.([a-z-]+)\.html$/.exec(page)?.[1];
    if (!language) continue;
    const set = sets.get(language) ?? {
      name: `Debian FAQ, ${language}`,
      passages: [],
      questions: [],
    };
    sets.set(language, set);
    const [body = ""] = readFileSync(join(folder, page), "utf8").split('<div class="navfooter">');
    for (const section of body.split(/<h[2-4] class="title">/).slice(1)) {
      const [heading = "", answer = ""] = section.split(/<\/h[2-4]>/).map(plain);
      if (answer)
        set.questions.push({
          text: heading.replace(/^[\d.\s]+/, ""),
          passage: set.passages.push(answer) - 1,
        });
    }
  }
  return [...sets.values()];
}
