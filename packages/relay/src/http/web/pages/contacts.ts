import { html } from "@mcp-cards/core";
import { listBlocked, unblock } from "../../../mail/blocks.js";
import { addContact, listContactStates, removeContact } from "../../../mail/contacts.js";
import { personName } from "../parts/card.js";
import { button, confirmButton, form, input, submit, VERBATIM } from "../parts/forms.js";
import { heading, item, items } from "../parts/lists.js";
import { joined, named } from "../parts/text.js";
import { pathWith } from "../paths.js";
import { action, type MemberVisit, type Page, type Route, view } from "../visit.js";

async function contactsPage(visit: MemberVisit): Promise<Page> {
  const { t, relay, person } = visit;
  const contacts = (await listContactStates(relay, person)).map(({ name, remote, obstacle }) =>
    item(
      named(name),
      joined([remote && personName(visit, remote), obstacle && t(`contact.${obstacle}`)]),
      [
        !obstacle &&
          html`<a class="button" href="${pathWith("/compose", { to: name })}">${t("contacts.write")}</a>`,
        confirmButton(
          visit,
          "/contacts/remove",
          t("contacts.remove"),
          t("contacts.remove_consequence"),
          { contact: name },
        ),
      ],
    ),
  );
  const blocked = (await listBlocked(relay, person)).map(({ id, name }) =>
    item(personName(visit, name), "", button(visit, `/blocks/${id}/remove`, t("contacts.unblock"))),
  );
  const fields = [
    html`<div class="pair">${[
      input(visit, {
        name: "name",
        label: t("common.name"),
        hint: t("contacts.name_hint"),
        attributes: html`autocomplete="off"`,
      }),
      input(visit, {
        name: "address",
        label: t("common.their_address"),
        attributes: html`${VERBATIM} placeholder="agc_buzon_…"`,
      }),
    ]}</div>`,
    submit(t("contacts.add_contact")),
  ];
  const title = t("common.contacts");
  const lead = t("contacts.lead");
  const body = html`${heading(title, lead)}${contacts.length > 0 && html`<ul class="items">${contacts}</ul>`}
    <h2>${t("contacts.add_someones_address")}</h2>${form(visit, "/contacts", fields)}
    <p class="aside">${t("contacts.where_from")}</p>${items(t("contacts.blocked"), blocked)}`;
  return { title, section: "/contacts", body };
}

export const contactRoutes: Route[] = [
  view("/contacts", contactsPage),
  action("/contacts", contactsPage, async ({ relay, person, field }) => {
    await addContact(relay, person, { name: field("name"), address: field("address") });
    return { to: "/contacts", notice: "added" };
  }),
  action("/contacts/remove", contactsPage, async ({ relay, person, field }) => {
    await removeContact(relay, person, field("contact"));
    return { to: "/contacts", notice: "removed" };
  }),
  action("/blocks/:id/remove", contactsPage, async ({ relay, person, id }) => {
    await unblock(relay, person, id);
    return { to: "/contacts", notice: "unblocked" };
  }),
];
