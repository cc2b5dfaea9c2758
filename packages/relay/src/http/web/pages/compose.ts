import { html } from "@mcp-cards/core";
import { listContactStates } from "../../../mail/contacts.js";
import { cardForm, sendForm } from "../parts/card-form.js";
import { type Choice, select } from "../parts/forms.js";
import { empty, heading } from "../parts/lists.js";
import { named, shown } from "../parts/text.js";
import { type MemberVisit, type Page, type Route, repeatable, view } from "../visit.js";

async function composePage(visit: MemberVisit): Promise<Page> {
  const { t } = visit;
  const title = t("common.write_a_card");
  const contacts = await listContactStates(visit.relay, visit.person);
  if (contacts.length === 0 && !visit.isRetry) {
    const nobody = empty(t("compose.empty_title"), t("compose.empty_lead"), [
      "/contacts",
      t("compose.add_a_contact"),
    ]);
    return { title, section: "/compose", body: html`${heading(title)}${nobody}` };
  }
  const choices = contacts.map(
    ({ name, obstacle }): Choice =>
      obstacle
        ? [name, `${shown(name)} (${t(`contact.${obstacle}_tag`)})`, true]
        : [name, shown(name)],
  );
  const asked =
    contacts.find(({ name }) => name === visit.field("to")) ??
    (contacts.length === 1 ? contacts[0] : undefined);
  const warning =
    asked?.obstacle &&
    !visit.isRetry &&
    html`<p class="note warn"><strong>${named(asked.name)}:</strong> ${t(`contact.${asked.obstacle}`)}</p>`;
  // A contact that has gone must not be replaced by the only one left.
  const isGone = visit.field("to") !== "" && asked?.name !== visit.field("to");
  if (contacts.length > 1 || isGone || asked?.obstacle)
    choices.unshift(["", t("compose.choose_a_contact")]);
  const recipient = select(
    visit,
    { name: "to", label: t("common.to"), value: visit.field("to") },
    choices,
  );
  return {
    title,
    section: "/compose",
    hasCardForm: true,
    body: html`${heading(title)}${warning}${cardForm(visit, "/compose", { recipient })}`,
  };
}

export const composeRoutes: Route[] = [
  view("/compose", composePage),
  repeatable("/compose", composePage, (visit) =>
    sendForm(visit, { contact: visit.field("to") }, composePage),
  ),
];
