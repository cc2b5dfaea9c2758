import { join } from "node:path";
import { quotedList, t } from "../language.js";
import { descriptionIn } from "../markdown/front-matter.js";
import type { Library } from "./library.js";
import { PROJECT_PREFIX } from "./project.js";

const MAX_NAMED = 50;

/** What `role_list` says of the roles. `descriptions` is there only if a card has one. */
export async function listing(
  library: Library,
): Promise<{ roles: string[]; descriptions?: Record<string, string>; notices: string[] }> {
  const listed = library.listed();
  const described: [string, string][] = [];
  for (const { name, folder, file } of listed) {
    const description = await descriptionIn(join(folder.path, file));
    if (description) described.push([name, description]);
  }
  const projectRoles = listed.filter(({ folder }) => folder.project).map(({ name }) => name);
  const names = quotedList(projectRoles, MAX_NAMED);
  const notices = [
    names && t("list.project_roles", names),
    projectRoles.some((name) => name.startsWith(PROJECT_PREFIX)) &&
      t("list.prefix", PROJECT_PREFIX),
  ];
  return {
    roles: listed.map(({ name }) => name),
    descriptions: described.length > 0 ? Object.fromEntries(described) : undefined,
    notices: notices.flatMap((notice) => notice || []),
  };
}
