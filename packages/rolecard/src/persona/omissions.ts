// Notices about parts of a card that the prompt omits, perhaps against its author's intent.
import { quoted, say } from "../language.js";
import { isKept } from "../markdown/filter.js";
import type { Mode } from "../markdown/markers.js";
import type { Card } from "../roles/library.js";

const MAX_NAMED = 5;
const MAY_BE_ORDINARY = /([(（[])\s*(?:v[12]|reserved)\s*[)）\]]/i;

export function omissionNotices({ sections, frontMatter }: Card, mode: Mode): string[] {
  const usesModes = sections.some((section) => section.mode === mode);
  const headings = sections.flatMap((section) => {
    const bracket = MAY_BE_ORDINARY.exec(section.marked ?? "")?.[1];
    const isAmbiguous = bracket && !isKept(section, mode) && !(bracket === "[" && usesModes);
    return isAmbiguous ? quoted(section.marked ?? "") : [];
  });
  const names = headings.slice(0, MAX_NAMED).join(", ") + (headings[MAX_NAMED] ? ", …" : "");
  return [
    names &&
      say(
        `Left out in mode ${mode}, as marked for the other mode: ${names}. To keep an ordinary heading, put a backslash before its closing bracket.`,
        `以下章节标记为另一模式，在 ${mode} 模式下未包含：${names}。如果只是普通标题，请在右括号前加反斜杠。`,
      ),
    frontMatter &&
      !/^description:/m.test(frontMatter) &&
      say(
        "The card's front matter, between its opening --- lines, is left out.",
        "角色卡开头两行 --- 之间的元数据未包含在内。",
      ),
  ].filter((notice): notice is string => Boolean(notice));
}
