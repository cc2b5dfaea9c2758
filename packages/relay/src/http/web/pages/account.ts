import { type Html, type HtmlValue, html } from "@mcp-cards/core";
import { deleteAccount } from "../../../accounts/deletion.js";
import { exportAccount } from "../../../accounts/export.js";
import { endSession, listSessions, newSessionSecret } from "../../../identity/sessions.js";
import { changePassword, confirmPassword } from "../../../identity/signing-in.js";
import { listChannels } from "../../../notices/channels.js";
import type { Channel } from "../../../notices/repository.js";
import { isVerified } from "../../../notices/schedule.js";
import { canMail } from "../../../notices/smtp.js";
import { tag } from "../parts/card.js";
import { button, currentPassword, form, inlineForm, newPassword, submit } from "../parts/forms.js";
import { item, items } from "../parts/lists.js";
import { named, time } from "../parts/text.js";
import { action, type MemberVisit, type Page, type Route, repeatable, view } from "../visit.js";

/** The browsers that are signed in, then those that were and still get Web Push. */
async function browserItems(visit: MemberVisit, channels: Channel[]): Promise<Html[]> {
  const { t, relay, person, session } = visit;
  const sessions = await listSessions(relay, person);
  const signOut = (hash: string): Html =>
    button(visit, `/sessions/${hash}/end`, t("account.sign_it_out"));
  const live = sessions.map(({ hash, client, created_at }) =>
    item(
      client,
      html`${t("account.since")} ${time(visit, created_at)}`,
      hash === session.hash ? tag(t("account.this_browser")) : signOut(hash),
    ),
  );
  const expired = channels.flatMap(({ label, session_hash }) =>
    session_hash && !sessions.some(({ hash }) => hash === session_hash)
      ? item(label, t("notices.sign_in_expired"), signOut(session_hash))
      : [],
  );
  return [...live, ...expired];
}

async function accountPage(visit: MemberVisit): Promise<Page> {
  const { t, relay, person, session, field } = visit;
  const channels = await listChannels(relay, person);
  const browsers = await browserItems(visit, channels);
  const password = form(visit, "/account/password", [
    html`<input hidden autocomplete="username" value="${session.name}"><div class="pair">${[
      currentPassword("current", t("account.current_password")),
      newPassword(visit, t("account.new_password")),
    ]}</div>`,
    submit(t("account.change_password"), ""),
  ]);
  const deletion = inlineForm(visit, "/account/delete", [
    currentPassword("confirmation", t("account.your_password_to_confirm")),
    submit(t("account.delete_for_ever"), "danger"),
  ]);
  const body = html`<h1>${named(session.name)}</h1>${items(t("account.sessions"), browsers)}
    <h2>${t("common.password")}</h2>${password}${resetNote(visit, channels)}
    <h2>${t("account.export")}</h2><p class="lead">${t("account.export_lead")}</p>${button(visit, "/account/export", t("account.download_everything"))}
    <h2>${t("account.delete_the_account")}</h2><p class="lead">${t("account.delete_lead")}</p><details class="careful" ${field("confirmation") && html`open`}><summary>${t("account.delete_my_account")}…</summary>${deletion}</details>`;
  return { title: t("common.account"), section: "/account", body };
}

/** Someone who changes their password to lock another out must see this other way in. */
function resetNote({ t, relay }: MemberVisit, channels: Channel[]): HtmlValue {
  if (!canMail(relay)) return undefined;
  const address = channels.find((one) => one.kind === "email" && isVerified(one));
  return address
    ? html`<p class="aside">${t("forgot.resets_through")} <a href="/notices">${named(address.label)}</a></p>`
    : html`<p class="aside"><a href="/notices">${t("forgot.no_address")}</a></p>`;
}

export const accountRoutes: Route[] = [
  view("/account", accountPage),
  action("/sessions/:id/end", accountPage, async ({ relay, person, id }) => {
    await endSession(relay, person, id);
    return { to: "/account", notice: "left" };
  }),
  action("/account/password", accountPage, async ({ relay, session, field, client }) => {
    await confirmPassword(relay, session, field("current"), client);
    const secret = await changePassword(relay, session, field("password"), client);
    return { to: "/account", notice: "password", secret };
  }),
  repeatable("/account/export", accountPage, async ({ relay, session, client }) => ({
    fileName: `cards-${new Date().toISOString().slice(0, 10)}.json`,
    chunks: await exportAccount(relay, session, client.description),
  })),
  action("/account/delete", accountPage, async ({ relay, session, field, client }) => {
    await deleteAccount(
      relay,
      await confirmPassword(relay, session, field("confirmation"), client),
    );
    return { to: "/sign-in", notice: "deleted", secret: newSessionSecret() };
  }),
];
