import { type Html, type HtmlValue, html } from "@mcp-cards/core";
import { hasCode } from "../../../messages/translators.js";
import { CHOICES } from "../../../notices/channels.js";
import type { Channel } from "../../../notices/repository.js";
import { isVerified } from "../../../notices/schedule.js";
import { tag } from "../parts/card.js";
import { button, form, inlineForm, input, submit, withConfirmation } from "../parts/forms.js";
import { item } from "../parts/lists.js";
import { joined, named, time } from "../parts/text.js";
import type { MemberVisit } from "../visit.js";

/** One channel: how it is doing, and what can be done to it. */
export function channelItem(visit: MemberVisit, channel: Channel): Html {
  const { t, session } = visit;
  const { id, kind, label, created_at, delivered_at } = channel;
  const isReady = isVerified(channel);
  const tags = [
    channel.session_hash === session.hash && tag(t("account.this_browser")),
    !isReady && tag(t("notices.not_verified"), "warn"),
  ];
  const facts = joined([
    t(`notices.kind_${kind}`),
    delivered_at
      ? html`${t("notices.last_sent")} ${time(visit, delivered_at)}`
      : html`${t("notices.added")} ${time(visit, created_at)}`,
    t("notices.time_zone", channel.time_zone),
  ]);
  const removal = button(visit, `/notices/${id}/remove`, t("notices.remove"), "danger");
  const consequence = t(
    kind === "email" && isReady ? "notices.remove_email" : "notices.remove_any",
  );
  return item(html`${named(label)} ${tags}`, facts, [
    button(visit, `/notices/${id}/test`, t(isReady ? "notices.test" : "notices.send_again")),
    withConfirmation(t("notices.remove"), consequence, removal),
    html`<div class="wide">${lastFailure(visit, channel)}${
      isReady ? choicesForm(visit, channel) : codeForm(visit)
    }</div>`,
  ]);
}

function lastFailure(visit: MemberVisit, channel: Channel): HtmlValue {
  const { t } = visit;
  const { failure, failure_status, failed_at, delivered_at, pending } = channel;
  if (!failure || !failed_at) return undefined;
  const why = hasCode("network", failure)
    ? t(`network.${failure}`)
    : hasCode("channel_failure", failure) && t(`channel_failure.${failure}`);
  const isOver = (delivered_at ?? 0) > failed_at;
  const now = isOver ? t("notices.worked_since") : pending && t("notices.will_retry");
  return html`<p class="note ${isOver ? "soft" : "bad"}">${t("notices.last_failure")} ${time(visit, failed_at)}: ${why} ${
    failure_status && t("notices.status", failure_status)
  } ${now}</p>`;
}

function choicesForm(visit: MemberVisit, channel: Channel): Html {
  const { t } = visit;
  const boxes = CHOICES.map(
    (name) =>
      html`<label class="choice"><input type="checkbox" name="${name}" ${channel[name] === 1 && html`checked`}><span>${t(`notices.${name}`)}</span></label>`,
  );
  const group = html`<fieldset><legend class="unseen">${t("notices.choices_for")} ${named(channel.label)}</legend>${boxes}</fieldset>`;
  const fields = [group, submit(t("notices.save"), "")];
  return form(
    visit,
    `/notices/${channel.id}/choices`,
    fields,
    { zone: "" },
    html`class="inline choices"`,
  );
}

const codeForm = (visit: MemberVisit): Html =>
  inlineForm(visit, "/notices/confirm", [
    input(visit, {
      name: "code",
      label: visit.t("notices.code"),
      attributes: html`autocomplete="one-time-code" inputmode="numeric" data-from-fragment`,
    }),
    submit(visit.t("notices.verify")),
  ]);
