import { randomUUID } from "node:crypto";
import { type Html, html } from "@mcp-cards/core";
import { LIMITS, OPERATIONS } from "@mcp-cards/mailbox-protocol";
import { hashOf } from "../../accounts/callers.js";
import { parse } from "../../errors.js";
import { sendCard } from "../../mail/sending.js";
import type { Answer, MemberVisit, Visit } from "../visit.js";
import { kindNames } from "./card.js";
import { form, input, select, submit, textarea } from "./forms.js";

export const CARD_FORM_ID = "card-form";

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
    label: t("Title", "Título"),
    value: reply?.title,
    attributes: html`autocomplete="off"`,
  });
  const kindAndDue = html`<div class="pair">${[
    select(
      visit,
      { name: "kind", label: t("Kind", "Tipo"), value: reply ? "answer" : "context" },
      Object.entries(kindNames(visit)),
    ),
    input(visit, {
      name: "due",
      label: t("Due (optional)", "Fecha límite (opcional)"),
      optional: true,
      attributes: html`type="date"`,
    }),
  ]}</div>`;
  const context = textarea(
    visit,
    {
      name: "context",
      label: t("Background for the reader", "Antecedentes para quien la lea"),
      optional: true,
    },
    3,
  );
  const attachments = rows.map(
    (row) =>
      html`<fieldset class="stack boxed"><legend>${t("Attachment", "Adjunto")} ${row + 1}</legend>${[
        input(visit, {
          name: `name${row}`,
          label: t("Name", "Nombre"),
          optional: true,
          attributes: html`${field("attach") && row === rows.length - 1 && html`autofocus`}`,
        }),
        textarea(visit, { name: `text${row}`, label: t("Text", "Texto"), optional: true }, 4),
        input(visit, {
          name: `path${row}`,
          label: t("Or a path or URL that they can reach", "O una ruta o URL a su alcance"),
          optional: true,
        }),
      ]}</fieldset>`,
  );
  const more = reply
    ? t("Title, kind and background", "Título, tipo y antecedentes")
    : t("Add background", "Añadir antecedentes");
  const fields = [
    recipient,
    !reply && title,
    textarea(
      visit,
      { name: "body", label: reply?.label ?? t("Message", "Mensaje") },
      reply ? 4 : 9,
    ),
    !reply && kindAndDue,
    html`<details ${visit.isRetry && (reply || field("context")) && html`open`}><summary>${more}</summary><div class="stack">${reply && [title, kindAndDue]}${context}</div></details>`,
    attachments,
    html`<div class="actions">${submit(t("Send", "Enviar"))}${
      rows.length < LIMITS.attachments &&
      html`<button name="attach" value="1" formnovalidate>${t("Add an attachment", "Añadir un adjunto")}</button>`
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
  const { id } = await sendCard(relay, person, card, hashOf(JSON.stringify([field("key"), card])));
  return { to: `/cards/${id}`, notice: "sent" };
}
