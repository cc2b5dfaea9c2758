import { quoted, say } from "../language.js";
import { readChoice } from "./choices.js";
import type { Card, Library } from "./library.js";
import { isRoleName } from "./names.js";

export interface Selector {
  name?: string;
  conversation?: string;
}

/** The current role's listed name. A choice that cannot be followed gives a notice, never another role. */
export function currentRole(
  library: Library,
  conversation?: string,
): { name?: string; notice?: string } {
  const { role, damage } = readChoice(library.folders.state, conversation);
  if (!role) return { notice: damage };
  const name = library.find(role);
  return name ? { name } : { notice: missingNotice(library, role) };
}

/** The named card, or without a name the current one. An empty card counts as none. */
export async function selectCard(
  library: Library,
  { name, conversation }: Selector,
): Promise<{ card?: Card; notice?: string }> {
  if (name?.trim()) return unlessEmpty(await library.read(name));
  const { role, damage } = readChoice(library.folders.state, conversation);
  if (!role) return { notice: damage };
  const card = isRoleName(role) ? await library.read(role) : undefined;
  return card ? unlessEmpty(card) : { notice: missingNotice(library, role) };
}

const unlessEmpty = (card: Card | undefined): { card?: Card } => (card?.content ? { card } : {});

function missingNotice({ folders }: Library, role: string): string {
  return say(
    `The current role is ${quoted(role)}, but its card is missing from ${folders.roles}. Restore the card, or choose another role.`,
    `当前角色是 ${quoted(role)}，但 ${folders.roles} 中没有它的角色卡。请恢复角色卡，或另选角色。`,
  );
}
