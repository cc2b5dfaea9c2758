import { type Html, type HtmlValue, html } from "@mcp-cards/core";
import { hideTokens } from "@mcp-cards/mailbox-protocol";
import { PASSWORD_LENGTH } from "../../../identity/passwords.js";
import type { Visit } from "../visit.js";

export function form(
  visit: Visit,
  url: string,
  body: HtmlValue,
  hidden: Record<string, string> = {},
  attributes = html`class="stack"`,
): Html {
  const fields = Object.entries({
    csrf: visit.csrf,
    once: visit.once,
    ...(visit.back && { back: visit.back }),
    ...hidden,
  }).map(([name, value]) => html`<input type="hidden" name="${name}" value="${value}">`);
  return html`<form method="post" action="${url}" ${attributes}>${fields}${body}</form>`;
}

/** A form whose fields and button share a line. */
export const inlineForm = (visit: Visit, url: string, body: HtmlValue): Html =>
  form(visit, url, body, {}, html`class="inline"`);

export const submit = (label: HtmlValue, look = "primary"): Html =>
  html`<button class="${look}">${label}</button>`;

/** A form that is one button. */
export const button = (
  visit: Visit,
  url: string,
  label: HtmlValue,
  look = "",
  hidden?: Record<string, string>,
): Html => form(visit, url, submit(label, look), hidden, html``);

/** For what cannot be undone: a first click reveals the consequence and the real button. */
export const confirmButton = (
  visit: Visit,
  url: string,
  label: string,
  consequence: string,
  hidden?: Record<string, string>,
): Html => withConfirmation(label, consequence, button(visit, url, label, "danger", hidden));

export const withConfirmation = (label: string, consequence: string, control: Html): Html =>
  html`<details class="careful"><summary>${label}…</summary><p>${consequence}</p>${control}</details>`;

interface Field {
  name: string;
  label: string;
  hint?: string;
  /** The initial value. What the person typed takes its place. */
  value?: string | undefined;
  optional?: boolean;
  attributes?: Html;
}

const typed = (visit: Visit, { name, value = "" }: Field): string =>
  visit.isRetry ? visit.field(name) : value;

function labelled(
  { name, label, hint, optional, attributes }: Field,
  control: (common: Html) => Html,
): Html {
  const common = html`id="${name}" name="${name}" ${!optional && html`required`} ${hint && html`aria-describedby="${name}-hint"`} ${attributes}`;
  return html`<div class="field"><label for="${name}">${label}</label>${control(common)}${
    hint && html`<small id="${name}-hint">${hint}</small>`
  }</div>`;
}

export function input(visit: Visit, field: Field): Html {
  // An agent token that was pasted by mistake is not sent back.
  const value = typed(visit, field).replace(/agc_agente_\w+/g, hideTokens);
  return labelled(field, (common) => html`<input ${common} value="${value}" dir="auto">`);
}

// A browser drops one line break after the opening tag.
export const textarea = (visit: Visit, field: Field, rows: number): Html =>
  labelled(
    field,
    (common) =>
      html`<textarea ${common} rows="${rows}" dir="auto">\n${typed(visit, field)}</textarea>`,
  );

export type Choice = [value: string, label: string, isUnavailable?: boolean];

const options = (choices: Choice[], chosen: string): Html[] =>
  choices.map(
    ([value, label, isUnavailable]) =>
      html`<option value="${value}" ${value === chosen && !isUnavailable && html`selected`} ${isUnavailable && html`disabled`}>${label}</option>`,
  );

export const select = (visit: Visit, field: Field, choices: Choice[]): Html =>
  labelled(
    field,
    (common) => html`<select ${common}>${options(choices, typed(visit, field))}</select>`,
  );

export const currentPassword = (name: string, label: string): Html =>
  labelled(
    { name, label },
    (common) => html`<input ${common} type="password" autocomplete="current-password">`,
  );

export function newPassword({ t }: Visit, label: string): Html {
  const { min } = PASSWORD_LENGTH;
  const hint = t("form.password_hint", min);
  return labelled(
    { name: "password", label, hint },
    (common) =>
      html`<input ${common} type="password" autocomplete="new-password" minlength="${min}">`,
  );
}

export const VERBATIM = html`autocomplete="off" autocapitalize="none" spellcheck="false"`;

/** Without a script the button stays hidden, and one click selects the text. */
export const copyable = ({ t }: Visit, text: string): Html =>
  html`<div class="copyable"><pre>${text}</pre><button type="button" hidden data-copied="${t("form.copied")}" aria-live="polite">${t("form.copy")}</button></div>`;
