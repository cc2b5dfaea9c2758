import { html } from "@mcp-cards/core";
import {
  clearMark,
  listAgentTokens,
  revokeAgentToken,
  setSendSetting,
} from "../../accounts/agent-tokens.js";
import { button, carefulButton, form, submit } from "../parts/forms.js";
import { empty, heading } from "../parts/lists.js";
import { settingChoice, settingWords } from "../parts/send-settings.js";
import { joined, named, time } from "../parts/text.js";
import { action, type MemberVisit, type Page, type Route, view } from "../visit.js";

async function agentsPage(visit: MemberVisit): Promise<Page> {
  const { t } = visit;
  const live = (await listAgentTokens(visit.relay, visit.person)).filter((one) => !one.revoked_at);
  const rows = live.map(({ id, name, setting, created_at, last_used_at, marked_at }) => {
    const facts = joined([
      html`${t("Added", "Añadido:")} ${time(visit, created_at)}`,
      last_used_at
        ? html`${t("last used", "último uso:")} ${time(visit, last_used_at)}`
        : t("never used", "sin usar"),
    ]);
    const mark =
      marked_at !== null &&
      html`<div class="note warn"><p><strong>${t("Marked", "Marcado:")} ${time(visit, marked_at)}.</strong> ${t(
        "It has read someone else's text, so it sends only with your approval. Clear the mark once every conversation that read a card is over.",
        "Ha leído texto ajeno, así que solo envía con tu aprobación. Borra la marca cuando hayan terminado todas las conversaciones que leyeron una tarjeta.",
      )}</p>${button(visit, `/agents/${id}/clear`, t("Clear the mark", "Borrar la marca"))}</div>`;
    const revoke = carefulButton(
      visit,
      `/agents/${id}/revoke`,
      t("Revoke", "Revocar"),
      t(
        "This agent loses access at once, and its held drafts can no longer be sent.",
        "Este agente pierde el acceso al instante, y sus borradores retenidos ya no podrán enviarse.",
      ),
    );
    return html`<li><div class="what"><strong>${named(name)}</strong><small>${facts}</small></div>${revoke}
      <div class="wide"><details><summary>${t("Sending", "Envíos")}: ${settingWords(visit)[setting][0]}</summary>${form(
        visit,
        `/agents/${id}/setting`,
        [settingChoice(visit, setting), submit(t("Save", "Guardar"), "")],
      )}</details>${mark}</div></li>`;
  });
  const title = t("Agents", "Agentes");
  const lead = t(
    "Each machine has its own agent token, which reads your inbox and sends as you.",
    "Cada equipo tiene su propio token de agente, que lee tu bandeja y envía en tu nombre.",
  );
  const none = empty(
    t("No agent is connected", "No hay ningún agente conectado"),
    t(
      "Pair one with a short code. Everything also works here without one.",
      "Vincula uno con un código corto. Aquí todo funciona también sin agente.",
    ),
  );
  const body = html`${heading(title, lead)}<div class="actions"><a class="button primary" href="/pair">${t("Pair an agent", "Vincular un agente")}</a><a class="button" href="/token">${t(
    "Create a token",
    "Crear un token",
  )}</a></div>${rows.length > 0 ? html`<ul class="items">${rows}</ul>` : none}`;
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
