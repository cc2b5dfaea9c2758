import { defineTool, revealInvisible, type Tool, UserError } from "@mcp-cards/core";
import { hideTokens, nameKey } from "@mcp-cards/mailbox-protocol";
import * as z from "zod";
import type { Setup } from "./setup.js";
import { wordsOf } from "./wording.js";

const NoInput = z.object({});

/** A name in this machine's settings hides the same name on the relay. */
function describeContacts(
  { localContacts: { entries, faults }, t }: Setup,
  saved: string[],
): string {
  const names = [
    ...[...entries.values()].flatMap(({ name, address }) => (address ? name : [])),
    ...saved.filter((name) => !entries.has(nameKey(name))),
  ];
  const list = names.sort().map((name) => JSON.stringify(name));
  const lines = list.length > 0 ? [t("contacts.list", list.join(", ")), ...faults] : faults;
  return revealInvisible(lines.join("\n")) || `${t("contacts.none")} ${t("contacts.how_to_add")}`;
}

export const contactsTool = (setup: Setup): Tool =>
  defineTool({
    ...wordsOf("tool.contacts", setup.t),
    effect: "read",
    openWorld: true,
    input: NoInput,
    run: async (_, { signal }) => {
      try {
        return describeContacts(setup, (await setup.mailbox.contacts({}, { signal })).contacts);
      } catch (error) {
        const { entries, faults } = setup.localContacts;
        if (!(error instanceof UserError) || entries.size + faults.length === 0) throw error;
        const next = `${error.next}\n${setup.t("contacts.local_only", describeContacts(setup, []))}`;
        throw new UserError({ ...error.toJSON(), next });
      }
    },
  });

export interface Contact {
  name: string;
  target: { contact: string } | { address: string };
}

export async function findContact(setup: Setup, to: string, signal: AbortSignal): Promise<Contact> {
  if (hideTokens(to) !== to) {
    throw new UserError({
      code: "address_not_accepted",
      message: setup.t("contacts.not_a_name"),
      next: setup.t("contacts.how_to_add"),
    });
  }
  const local = setup.localContacts.entries.get(nameKey(to));
  if (local?.address) return { name: local.name, target: { address: local.address } };
  const { contacts } = await setup.mailbox.contacts({}, { signal });
  const name = local ? undefined : contacts.find((saved) => nameKey(saved) === nameKey(to));
  if (name) return { name, target: { contact: name } };
  throw new UserError({
    code: "contact_not_found",
    message: setup.t("contacts.unknown"),
    next: describeContacts(setup, contacts),
  });
}
