// Public questions with the passages that answer them. None is kept in this repository.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";

const DEBIAN_FAQ = "/usr/share/doc/debian/FAQ";

export interface QuestionSet {
  name: string;
  passages: string[];
  questions: { text: string; passage: number }[];
}

/** From QUESTION_SETS (SQuAD files, or folders of the Debian FAQ), else from an installed FAQ. */
export function questionSets(): QuestionSet[] {
  const paths =
    process.env.QUESTION_SETS?.split(delimiter) ?? [DEBIAN_FAQ].filter((path) => existsSync(path));
  return paths.flatMap((path) => (path.endsWith(".json") ? squad(path) : debianFaqs(path)));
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
