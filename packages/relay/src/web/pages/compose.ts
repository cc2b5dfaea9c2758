import { html } from "@mcp-cards/core";
import { listContacts } from "../../accounts/contacts.js";
import { cardForm, sendForm } from "../parts/card-form.js";
import { select } from "../parts/forms.js";
import { empty, heading } from "../parts/lists.js";
import { shown } from "../parts/text.js";
import { action, type MemberVisit, type Page, type Route, view } from "../visit.js";

async function composePage(visit: MemberVisit): Promise<Page> {
  const { t } = visit;
  const title = t("Write a card", "Escribir tarjeta");
  const contacts = await listContacts(visit.relay, visit.person);
  if (contacts.length === 0 && !visit.isRetry) {
    const nobody = empty(
      t("Nobody to write to yet", "Aún no tienes a quién escribir"),
      t(
        "A card goes to a contact. Add someone's address, or invite them.",
        "Las tarjetas van a un contacto. Añade la dirección de alguien, o invítale.",
      ),
      ["/contacts", t("Add a contact", "Añadir un contacto")],
    );
    return { title, section: "/compose", body: html`${heading(title)}${nobody}` };
  }
  const choices = contacts.map((name): [string, string] => [name, shown(name)]);
  // A contact that has gone must not be replaced by the only one left.
  const isGone = visit.field("to") !== "" && !contacts.includes(visit.field("to"));
  if (contacts.length > 1 || isGone)
    choices.unshift(["", t("Choose a contact", "Elige un contacto")]);
  const recipient = select(
    visit,
    { name: "to", label: t("To", "Para"), value: visit.field("to") },
    choices,
  );
  return {
    title,
    section: "/compose",
    hasCardForm: true,
    body: html`${heading(title)}${cardForm(visit, "/compose", { recipient })}`,
  };
}

export const composeRoutes: Route[] = [
  view("/compose", composePage),
  action("/compose", composePage, (visit) =>
    sendForm(visit, { contact: visit.field("to") }, composePage),
  ),
];
