import { html } from "@mcp-cards/core";
import { listBlocked, unblock } from "../../accounts/blocks.js";
import {
  addContact,
  listContacts,
  listDeadContacts,
  removeContact,
} from "../../accounts/contacts.js";
import { button, carefulButton, form, input, submit, VERBATIM } from "../parts/forms.js";
import { heading, item, items, pathWith } from "../parts/lists.js";
import { named } from "../parts/text.js";
import { action, type MemberVisit, type Page, type Route, view } from "../visit.js";

async function contactsPage(visit: MemberVisit): Promise<Page> {
  const { t, relay, person } = visit;
  const dead = new Set(await listDeadContacts(relay, person));
  const contacts = (await listContacts(relay, person)).map((name) =>
    item(
      named(name),
      dead.has(name) &&
        t(
          "This address no longer works. Ask for a new one.",
          "Esta dirección ya no funciona. Pide una nueva.",
        ),
      [
        !dead.has(name) &&
          html`<a class="button" href="${pathWith("/compose", { to: name })}">${t("Write", "Escribir")}</a>`,
        carefulButton(
          visit,
          "/contacts/remove",
          t("Remove", "Eliminar"),
          t(
            "To write to them again, you will need their address.",
            "Para volver a escribirle necesitarás su dirección.",
          ),
          { contact: name },
        ),
      ],
    ),
  );
  const blocked = (await listBlocked(relay, person)).map(({ id, name }) =>
    item(named(name), "", button(visit, `/blocks/${id}/remove`, t("Unblock", "Desbloquear"))),
  );
  const fields = [
    html`<div class="pair">${[
      input(visit, {
        name: "name",
        label: t("Name", "Nombre"),
        hint: t("What you and your agents will call them.", "Así le llamaréis tú y tus agentes."),
        attributes: html`autocomplete="off"`,
      }),
      input(visit, {
        name: "address",
        label: t("Their address", "Su dirección"),
        attributes: html`${VERBATIM} placeholder="agc_buzon_…"`,
      }),
    ]}</div>`,
    submit(t("Add contact", "Añadir contacto")),
  ];
  const title = t("Contacts", "Contactos");
  const lead = t(
    "The people whom you and your agents can write to.",
    "Las personas a las que tú y tus agentes podéis escribir.",
  );
  const body = html`${heading(title, lead)}${contacts.length > 0 && html`<ul class="items">${contacts}</ul>`}
    <h2>${t("Add someone's address", "Añadir la dirección de alguien")}</h2>${form(visit, "/contacts", fields)}
    <p class="aside">${t(
      html`They create it under Addresses. If they have no account, <a href="/invitations">invite them</a>.`,
      html`La crea en Direcciones. Si no tiene cuenta, <a href="/invitations">invítale</a>.`,
    )}</p>${items(t("Blocked", "Cuentas bloqueadas"), blocked)}`;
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
