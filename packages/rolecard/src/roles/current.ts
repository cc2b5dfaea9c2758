import { quoted, t } from "../language.js";
import { readChoice } from "./choices.js";
import type { RoleFolder } from "./folder.js";
import type { Card, Library } from "./library.js";
import { isRoleName } from "./names.js";

export interface Selector {
  name?: string;
  conversation?: string;
}

/** The chosen role and its folder. A card of the same name in the other folder is never used. */
function chosen(
  library: Library,
  conversation: string | undefined,
): { role?: string; folder: RoleFolder; fault?: string } {
  const { project, folders } = library;
  const { role, isProjectRole, fault } = readChoice(folders.state, { conversation, project });
  return { role, fault, folder: (isProjectRole && library.projectFolder) || library.userFolder };
}

/** The current role's listed name. A choice that cannot be followed gives a notice, never another role. */
export function currentRole(
  library: Library,
  conversation?: string,
): { name?: string; notice?: string } {
  const { role, folder, fault } = chosen(library, conversation);
  if (!role) return { notice: fault };
  const name = library.find(role, folder)?.name;
  return name ? { name } : { notice: t("role.missing", quoted(role), folder.path) };
}

/** The named card, or without a name the current one. An empty card counts as none. */
export async function selectCard(
  library: Library,
  { name, conversation }: Selector,
): Promise<{ card?: Card; notice?: string }> {
  if (name?.trim()) return unlessEmpty(await library.read(name));
  const { role, folder, fault } = chosen(library, conversation);
  if (!role) return { notice: fault };
  const card = isRoleName(role) ? await library.read(role, folder) : undefined;
  return card ? unlessEmpty(card) : { notice: t("role.missing", quoted(role), folder.path) };
}

function unlessEmpty(card: Card | undefined): { card?: Card; notice?: string } {
  if (!card?.content) return {};
  return card.folder.project ? { card, notice: t("role.from_project") } : { card };
}
