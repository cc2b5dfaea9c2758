import { randomUUID } from "node:crypto";
import { type Html, html } from "@mcp-cards/core";
import { LIMITS, OPERATIONS } from "@mcp-cards/mailbox-protocol";
import { parse } from "../../../errors.js";
import { hashOf } from "../../../identity/callers.js";
import { sendCard } from "../../../mail/sending.js";
import { pathWith } from "../paths.js";
import type { Answer, MemberVisit, Visit } from "../visit.js";
import { kindNames } from "./card.js";
import { form, input, select, submit, textarea } from "./forms.js";

export const CARD_FORM_ID = "card-form";

/** A button elsewhere on the page that posts the card's form to `url`. */
export const cardFormButton = (url: string, label: string, look = ""): Html =>
  html`<button class="${look}" form="${CARD_FORM_ID}" formaction="${url}" formnovalidate>${label}</button>`;

/** Enter presses a form's first button, so this goes before any `cardFormButton`. */
export const SEND_ON_ENTER = html`<button class="unseen" form="${CARD_FORM_ID}" tabindex="-1" aria-hidden="true"></button>`;

const attachmentRows = ({ field }: Visit): number[] => {
  const rows = Math.min(
    (Number(field("rows")) || 0) + Number(field("attach") !== ""),
    LIMITS.attachments,
  );
  return Array.from({ length: rows }, (_, row) => row);
};

/** The form of a new card, under its `recipient` field, or of a `reply`. */
export function cardForm(
  page: Visit,
  url: string,
  { recipient, reply }: { recipient?: Html; reply?: { title: string; label: string } },
): Html {
  const { t, field } = page;
  // The refused form may have been another on the same page.
  const visit = { ...page, isRetry: page.isRetry && field("key") !== "" };
  const rows = attachmentRows(visit);
  const title = input(visit, {
    name: "title",
    label: t("form.title"),
    value: reply?.title,
    attributes: html`autocomplete="off"`,
  });
  const kindAndDue = html`<div class="pair">${[
    select(
      visit,
      { name: "kind", label: t("form.kind"), value: reply ? "answer" : "context" },
      Object.entries(kindNames(visit)),
    ),
    input(visit, {
      name: "due",
      label: t("form.due_optional"),
      optional: true,
      attributes: html`type="date"`,
    }),
  ]}</div>`;
  const context = textarea(
    visit,
    {
      name: "context",
      label: t("form.background_for_the_reader"),
      optional: true,
    },
    3,
  );
  const attachments = rows.map(
    (row) =>
      html`<fieldset class="stack boxed"><legend>${t("common.attachment")} ${row + 1}</legend>${[
        input(visit, {
          name: `name${row}`,
          label: t("common.name"),
          optional: true,
          attributes: html`${field("attach") && row === rows.length - 1 && html`autofocus`}`,
        }),
        textarea(visit, { name: `text${row}`, label: t("form.text"), optional: true }, 4),
        input(visit, {
          name: `path${row}`,
          label: t("form.path"),
          optional: true,
        }),
      ]}</fieldset>`,
  );
  const more = reply ? t("form.title_kind_and_background") : t("form.add_background");
  const fields = [
    recipient,
    !reply && title,
    textarea(visit, { name: "body", label: reply?.label ?? t("form.message") }, reply ? 4 : 9),
    !reply && kindAndDue,
    html`<details ${visit.isRetry && (reply || field("context")) && html`open`}><summary>${more}</summary><div class="stack">${reply && [title, kindAndDue]}${context}</div></details>`,
    attachments,
    html`<div class="actions">${submit(t("form.send"))}${
      rows.length < LIMITS.attachments &&
      html`<button name="attach" value="1" formnovalidate>${t("form.add_an_attachment")}</button>`
    }</div>`,
  ];
  // The key makes a second click, or a reload, send nothing more. A send that failed may have been
  // stored, so the form that comes back keeps it, and it counts only for the same text.
  const key = (visit.isRetry && field("key")) || randomUUID();
  const hidden = { key, rows: String(rows.length) };
  return form(visit, url, fields, hidden, html`class="stack" id="${CARD_FORM_ID}"`);
}

/** Sends what `cardForm` posted, or draws its `page` again, for a new attachment or language. */
export async function sendForm(
  visit: MemberVisit,
  target: { contact: string } | { reply_to: string },
  page: (visit: MemberVisit) => Promise<Answer>,
): Promise<Answer> {
  const { field, relay, person } = visit;
  if (field("attach") || field("language")) return page({ ...visit, isRetry: true });
  const given = (name: string): string | undefined =>
    field(name).trim() ? field(name) : undefined;
  const attachments = attachmentRows(visit)
    .map((row) => ({
      name: field(`name${row}`),
      text: given(`text${row}`),
      path: given(`path${row}`),
    }))
    .filter(({ name, text, path }) => name || text || path);
  const card = parse(OPERATIONS.send.input, {
    ...target,
    title: field("title").trim(),
    body: field("body"),
    context: given("context"),
    kind: given("kind"),
    due: given("due"),
    attachments: attachments.length > 0 ? attachments : undefined,
  });
  const { id, delivery } = await sendCard(
    relay,
    person,
    card,
    hashOf(JSON.stringify([field("key"), card])),
  );
  return {
    to: pathWith(`/cards/${id}`, { back: visit.back }),
    notice: delivery ? "crossing" : "sent",
  };
}
