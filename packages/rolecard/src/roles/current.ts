import { quoted, say } from "../language.js";
import { readChoice } from "./choices.js";
import type { Card, Library } from "./library.js";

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
  if (name) return { name };
  return {
    notice: say(
      `The current role is ${quoted(role)}, but its card is missing from ${library.folders.roles}. Restore the card, or choose another role.`,
      `当前角色是 ${quoted(role)}，但 ${library.folders.roles} 中没有它的角色卡。请恢复角色卡，或另选角色。`,
    ),
  };
}

/** The named card, or without a name the current one. An empty card counts as none. */
export async function selectCard(
  library: Library,
  { name: given, conversation }: Selector,
): Promise<{ card?: Card; notice?: string }> {
  const { name, notice } = given?.trim() ? { name: given } : currentRole(library, conversation);
  if (!name) return { notice };
  const card = await library.read(name);
  return card?.content ? { card } : {};
}
