import { type Html, html } from "@mcp-cards/core";
import { WEBHOOK_KINDS } from "../../../notices/endpoints.js";
import { canMail } from "../../../notices/smtp.js";
import { currentPassword, form, input, submit, VERBATIM } from "../parts/forms.js";
import type { MemberVisit } from "../visit.js";

// The forms that add a channel. The script fills in their `zone`.

/** It stays hidden unless the script finds that the browser can take a push. */
export function pushForm(visit: MemberVisit, publicKey: string, isOn: boolean): Html {
  const { t } = visit;
  const fields = [
    html`<p class="note bad" data-problem hidden data-denied="${t("notices.push_denied")}" data-failed="${t("notices.push_failed")}"></p>`,
    submit(t(isOn ? "notices.push_renew" : "notices.push_on"), ""),
  ];
  const attributes = html`class="stack" hidden data-push="${publicKey}"`;
  return html`<h2>${t("account.this_browser")}</h2><p class="lead">${t("notices.push_lead")}</p>
    ${form(visit, "/notices/push", fields, { subscription: "", zone: "" }, attributes)}
    <p class="note" data-no-push>${t("notices.no_push")}</p>`;
}

export function emailForm(visit: MemberVisit, hasAddress: boolean): Html {
  const { t, relay, session } = visit;
  const title = html`<h2>${t("notices.kind_email")}</h2>`;
  if (!canMail(relay)) return html`${title}<p class="note">${t("notices.no_smtp")}</p>`;
  const address = input(visit, {
    name: "email",
    label: t(hasAddress ? "notices.new_address" : "notices.address"),
    attributes: html`autocomplete="email" inputmode="email" autocapitalize="none" spellcheck="false"`,
  });
  const password = currentPassword("confirmation", t("account.your_password_to_confirm"));
  const fields = [
    html`<div class="pair">${address}<input hidden autocomplete="username" value="${session.name}">${password}</div>`,
    submit(t("notices.send_code"), ""),
  ];
  return html`${title}<p class="lead">${t("notices.email_lead")}</p>${form(visit, "/notices/email", fields, { zone: "" })}`;
}

export function webhookForm(visit: MemberVisit): Html {
  const { t } = visit;
  const kinds = WEBHOOK_KINDS.map(
    (kind) =>
      html`<label class="choice"><input type="radio" name="kind" value="${kind}" required ${kind === visit.field("kind") && html`checked`}><span>${t(`notices.kind_${kind}`)}</span></label>`,
  );
  const token = input(visit, {
    name: "token",
    label: t("notices.token"),
    hint: t("notices.token_hint"),
    optional: true,
    attributes: VERBATIM,
  });
  const fields = [
    html`<div class="choices"><fieldset><legend>${t("notices.service")}</legend>${kinds}</fieldset></div>`,
    input(visit, {
      name: "url",
      label: "URL",
      hint: t("notices.url_hint"),
      attributes: html`${VERBATIM} inputmode="url"`,
    }),
    token,
    submit(t("notices.add"), ""),
  ];
  return html`<h2>${t("notices.webhooks")}</h2>${form(visit, "/notices/webhook", fields, { zone: "" })}`;
}
