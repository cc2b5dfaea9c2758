import { html } from "@mcp-cards/core";
import {
  clearMark,
  listAgentTokens,
  revokeAgentToken,
  setSendSetting,
} from "../../../identity/grants.js";
import { offersSignIn } from "../../../oauth/resource.js";
import { button, confirmButton, copyable, form, submit } from "../parts/forms.js";
import { empty, heading } from "../parts/lists.js";
import { settingChoice, settingWords } from "../parts/send-settings.js";
import { joined, named, time } from "../parts/text.js";
import { action, type MemberVisit, type Page, type Route, view } from "../visit.js";

const MADE = {
  token: "agents.added",
  pairing: "agents.paired",
  oauth: "agents.signed_in",
} as const;

async function agentsPage(visit: MemberVisit): Promise<Page> {
  const { t } = visit;
  const live = (await listAgentTokens(visit.relay, visit.person)).filter((one) => !one.revoked_at);
  const rows = live.map(({ id, name, origin, setting, created_at, last_used_at, marked_at }) => {
    const facts = joined([
      html`${t(MADE[origin])} ${time(visit, created_at)}`,
      last_used_at
        ? html`${t("agents.last_used")} ${time(visit, last_used_at)}`
        : t("agents.never_used"),
    ]);
    const mark =
      marked_at !== null &&
      html`<div class="note warn"><p><strong>${t("agents.marked")} ${time(visit, marked_at)}.</strong> ${t("agents.marked_note")}</p>${button(visit, `/agents/${id}/clear`, t("agents.clear_the_mark"))}</div>`;
    const revoke = confirmButton(
      visit,
      `/agents/${id}/revoke`,
      t("common.revoke"),
      t("agents.revoke_consequence"),
    );
    return html`<li><div class="what"><strong>${named(name)}</strong><small>${facts}</small></div>${revoke}
      <div class="wide"><details><summary>${t("agents.sending")}: ${settingWords(visit)[setting][0]}</summary>${form(
        visit,
        `/agents/${id}/setting`,
        [settingChoice(visit, setting), submit(t("agents.save"), "")],
      )}</details>${mark}</div></li>`;
  });
  const title = t("common.agents");
  const lead = t("agents.lead");
  const none = empty(t("agents.no_agent_is_connected"), t("agents.empty_lead"));
  const byUrl =
    offersSignIn(visit.relay) &&
    html`<h2>${t("agents.add_by_url")}</h2><p>${t("agents.by_url_lead")}</p>${copyable(visit, `${visit.relay.origin}/mcp`)}`;
  const body = html`${heading(title, lead)}<div class="actions"><a class="button primary" href="/pair">${t("common.pair_an_agent")}</a><a class="button" href="/token">${t("agents.create_a_token")}</a></div>${rows.length > 0 ? html`<ul class="items">${rows}</ul>` : none}${byUrl}`;
  return { title, section: "/agents", body };
}

export const agentRoutes: Route[] = [
  view("/agents", agentsPage),
  action("/agents/:id/setting", agentsPage, async ({ relay, person, id, field }) => {
    await setSendSetting(relay, person, id, field("setting"));
    return { to: "/agents", notice: "saved" };
  }),
  action("/agents/:id/clear", agentsPage, async ({ relay, person, id }) => {
    await clearMark(relay, person, id);
    return { to: "/agents", notice: "cleared" };
  }),
  action("/agents/:id/revoke", agentsPage, async ({ relay, person, id }) => {
    await revokeAgentToken(relay, person, id);
    return { to: "/agents", notice: "revoked" };
  }),
];
