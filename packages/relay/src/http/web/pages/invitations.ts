import { type Html, html } from "@mcp-cards/core";
import { isLoopback } from "@mcp-cards/core/internal";
import { hashOf } from "../../../identity/callers.js";
import { invite, listInvitations, revokeInvitation } from "../../../identity/invitations.js";
import { codeIn } from "../../../identity/links.js";
import { noLongerShown, shownIn } from "../once.js";
import { button, copyable, form, input, submit } from "../parts/forms.js";
import { heading, item, items } from "../parts/lists.js";
import { named, time } from "../parts/text.js";
import { action, type MemberVisit, type Page, type Route, view } from "../visit.js";

async function invitationsPage(visit: MemberVisit): Promise<Page> {
  const { t } = visit;
  const open = await listInvitations(visit.relay, visit.person);
  const made = await shownIn(visit, "/invitations");
  const isLive = open.some(({ hash }) => hash === hashOf(codeIn(made?.link ?? "")));
  const minted = made && isLive ? newInvitation(visit, made) : noLongerShown(visit);
  const rows = open.map(({ hash, label, expires_at }) =>
    item(
      named(label ?? ""),
      html`${t("invitations.expires")} ${time(visit, expires_at)}`,
      button(visit, `/invitations/${hash}/revoke`, t("common.revoke")),
    ),
  );
  const swaps = !visit.isRetry || visit.field("swap") !== "";
  const fields = [
    input(visit, {
      name: "label",
      label: t("common.who_is_it_for"),
      attributes: html`autocomplete="off"`,
    }),
    html`<label class="choice"><input type="checkbox" name="swap" ${swaps && html`checked`}><span>${t("invitations.swap")}<small>${t("invitations.swap_hint")}</small></span></label>`,
    submit(t("invitations.create_invitation")),
  ];
  const title = t("common.invitations");
  const lead = t("invitations.lead");
  const body = html`${heading(title, lead)}${minted}${form(visit, "/invitations", fields)}${items(t("invitations.not_used_yet"), rows)}`;
  return { title, section: "/invitations", body };
}

function newInvitation(
  visit: MemberVisit,
  { link = "", label = "" }: Record<string, string>,
): Html {
  const { t } = visit;
  const local =
    isLoopback(new URL(link).hostname) &&
    html`<p class="aside">${t("invitations.loopback_note")}</p>`;
  return html`<section class="once"><h2>${t("invitations.invitation_for")} ${named(label)}</h2><p>${t("invitations.shown_once")}</p>${copyable(visit, link)}${local}</section>`;
}

export const invitationRoutes: Route[] = [
  view("/invitations", invitationsPage),
  action("/invitations", invitationsPage, async ({ relay, person, field }) => {
    const label = field("label");
    const link = await invite(relay, person, { label, swapsAddresses: field("swap") !== "" });
    return { to: "/invitations", shown: { link, label } };
  }),
  action("/invitations/:id/revoke", invitationsPage, async ({ relay, person, id }) => {
    await revokeInvitation(relay, person, id);
    return { to: "/invitations", notice: "revoked" };
  }),
];
