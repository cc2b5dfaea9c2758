import { type HtmlValue, html } from "@mcp-cards/core";
import { type ActivityEvent, listActivity } from "../../accounts/activity.js";
import { heading, item, pager } from "../parts/lists.js";
import { joined, named, time } from "../parts/text.js";
import { type MemberVisit, type Page, type Route, view } from "../visit.js";

const EVENTS: Record<ActivityEvent, [english: string, spanish: string]> = {
  signed_in: ["Signed in", "Sesión iniciada"],
  signed_in_by_link: [
    "Signed in with a one-time link",
    "Sesión iniciada con un enlace de un solo uso",
  ],
  sign_in_failed: [
    "A wrong password was tried, once or more",
    "Se probó una contraseña incorrecta, una o más veces",
  ],
  signed_out: ["Signed out", "Sesión cerrada"],
  password_changed: ["Password changed", "Contraseña cambiada"],
  account_reset: [
    "The operator reset the account",
    "Quien administra el relay restableció la cuenta",
  ],
  account_restored: [
    "A restore from a backup ended the password and tokens, and paused the addresses",
    "Una restauración desde una copia anuló la contraseña y los tokens, y pausó las direcciones",
  ],
  exported: ["Account exported", "Cuenta exportada"],
  token_created: ["Agent token created", "Token de agente creado"],
  token_paired: ["Agent paired", "Agente vinculado"],
  token_revoked: ["Agent token revoked", "Token de agente revocado"],
  token_marked: ["An agent read someone else's text", "Un agente leyó texto ajeno"],
  mark_cleared: ["Mark cleared", "Marca borrada"],
  setting_standard: ["Sending set to “Standard”", "Envíos cambiados a «Normal»"],
  setting_confirmed: [
    "Sending set to “Hold unless confirmed”",
    "Envíos cambiados a «Retener si no confirmo»",
  ],
  setting_web: ["Sending set to “Approve on the web”", "Envíos cambiados a «Aprobar en la web»"],
  address_created: ["Address created", "Dirección creada"],
  address_revoked: ["Address revoked", "Dirección revocada"],
  address_resumed: ["Address turned back on", "Dirección reactivada"],
  invitation_created: ["Invitation created", "Invitación creada"],
  invitation_accepted: ["Invitation accepted", "Invitación aceptada"],
  send_confirmed: [
    "A host reported that you confirmed a send",
    "Una aplicación indicó que confirmaste un envío",
  ],
  draft_approved: ["Draft approved and sent", "Borrador aprobado y enviado"],
  draft_discarded: ["Draft discarded", "Borrador descartado"],
};

/** The record names a card by its id, so that it keeps none of a card's text. */
function detailOf({ t }: MemberVisit, event: string, detail: string): HtmlValue {
  if (event === "draft_discarded") return undefined;
  if (event !== "draft_approved" && event !== "send_confirmed") return named(detail);
  const [id, ...agent] = detail.split(" · ");
  return joined([
    html`<a href="/cards/${id}">${t("See the card", "Ver la tarjeta")}</a>`,
    ...agent.map(named),
  ]);
}

async function activityPage(visit: MemberVisit): Promise<Page> {
  const { t, relay, person, field } = visit;
  const before = Number(/^\d{1,9}$/.exec(field("cursor"))?.[0] ?? 0);
  const { entries, cursor } = await listActivity(relay, person, before);
  const rows = entries.map(({ event, detail, created_at }) =>
    item(
      t(...EVENTS[event as ActivityEvent]),
      detailOf(visit, event, detail),
      time(visit, created_at),
    ),
  );
  const title = t("Activity", "Actividad");
  const lead = t(
    "Sign-ins, tokens and approvals. If one was not you, change your password and revoke your agents.",
    "Sesiones, tokens y aprobaciones. Si algo no fue cosa tuya, cambia la contraseña y revoca tus agentes.",
  );
  return {
    title,
    section: "/activity",
    body: html`${heading(title, lead)}<ul class="items">${rows}</ul>${pager(visit, "/activity", cursor)}`,
  };
}

export const activityRoutes: Route[] = [view("/activity", activityPage)];
