import { html } from "@mcp-cards/core";
import { askForReset } from "../../../notices/password-reset.js";
import { canMail } from "../../../notices/smtp.js";
import { form, input, submit } from "../parts/forms.js";
import { heading } from "../parts/lists.js";
import type { Page, Route, Visit } from "../visit.js";

function forgotPage(visit: Visit): Page {
  const { t, relay } = visit;
  const title = t("forgot.title");
  const fields = [
    input(visit, {
      name: "email",
      label: t("notices.address"),
      hint: t("forgot.hint"),
      attributes: html`autocomplete="email" inputmode="email" autocapitalize="none" spellcheck="false" autofocus`,
    }),
    submit(t("forgot.send")),
  ];
  const way = canMail(relay)
    ? html`${heading(title)}${form(visit, "/forgot", fields)}`
    : heading(title, t("forgot.no_smtp"));
  return {
    title,
    body: html`${way}<p class="aside"><a href="/sign-in">${t("forgot.back")}</a></p>`,
  };
}

export const forgotRoutes: Route[] = [
  { open: true, method: "GET", url: "/forgot", run: forgotPage },
  {
    open: true,
    method: "POST",
    url: "/forgot",
    form: forgotPage,
    async act({ relay, field, client }) {
      await askForReset(relay, field("email"), client);
      return { to: "/forgot", notice: "reset_asked" };
    },
  },
];
