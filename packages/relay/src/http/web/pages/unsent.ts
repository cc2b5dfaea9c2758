import { type Html, html } from "@mcp-cards/core";
import { cardForm } from "../parts/card-form.js";
import { input } from "../parts/forms.js";
import { heading } from "../parts/lists.js";
import { shown } from "../parts/text.js";
import type { Page, Visit } from "../visit.js";

// A card that could not be sent travels in the page itself, and the relay stores none of it.

const WORDS = /^(?:title|body|context|(?:name|text|path)\d+)$/;
const CHOICES = /^(?:key|rows|to|kind|due|back)$/;

/** The card's form alone. It reads nothing from the database, which may be away. */
export function unsentPage(visit: Visit, url: string): Page {
  const { t } = visit;
  const again = { ...visit, isRetry: true };
  const title = t("unsent.your_card");
  const lead = t("unsent.lead");
  const recipient =
    url === "/compose"
      ? input(again, { name: "to", label: t("common.to") })
      : html`<p><a href="${url}" target="_blank">${t("unsent.parent_link")}</a></p>`;
  const body = html`${heading(title, lead)}${cardForm(again, url, { recipient })}`;
  return { title, section: "/compose", hasCardForm: true, body };
}

/** For the sign-in page: the card as hidden fields, and as text for whoever cannot get in again. */
export function carriedCard({ t, field, fieldNames }: Visit): {
  hidden: Record<string, string>;
  text: Html;
} {
  const words = fieldNames.filter((name) => WORDS.test(name) && field(name));
  const names = [...words, ...fieldNames.filter((name) => CHOICES.test(name))];
  return {
    hidden: Object.fromEntries(names.map((name) => [name, field(name)])),
    text: html`<details><summary>${t("unsent.what_you_wrote")}</summary><div class="text" dir="auto">${shown(words.map(field).join("\n\n"))}</div></details>`,
  };
}
