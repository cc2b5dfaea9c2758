import MarkdownIt, { type Token } from "markdown-it";

const parser = new MarkdownIt({ html: true });
parser.core.ruler.enableOnly(["normalize", "block"]);

/**
 * The runs of plain text in those paragraphs, headings and cells that hold `mark`. Code, HTML and
 * link addresses are left out, other markup ends a run, and an escape keeps its backslash.
 */
export function proseWith(mark: string, markdown: string): string[] {
  if (!markdown.includes(mark)) return [];
  return parser.parse(markdown, {}).flatMap(({ type, content }) => {
    if (type !== "inline" || !content.includes(mark)) return [];
    const tokens: Token[] = [];
    parser.inline.parse(content, parser, {}, tokens);
    const runs = [""];
    for (const token of tokens) {
      if (token.type === "text") runs[runs.length - 1] += token.content;
      else if (token.type === "text_special") runs[runs.length - 1] += token.markup;
      else runs.push("");
    }
    return runs;
  });
}
