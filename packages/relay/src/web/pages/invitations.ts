import { type Html, html, isLoopback } from "@mcp-cards/core";
import { invite, listInvitations, revokeInvitation } from "../../accounts/invitations.js";
import { button, copyable, form, input, submit } from "../parts/forms.js";
import { heading, item, items } from "../parts/lists.js";
import { named, time } from "../parts/text.js";
import { action, type MemberVisit, type Page, type Route, view } from "../visit.js";

async function invitationsPage(visit: MemberVisit, minted?: Html): Promise<Page> {
  const { t } = visit;
  const rows = (await listInvitations(visit.relay, visit.person)).map(
    ({ hash, label, expires_at }) =>
      item(
        named(label ?? ""),
        html`${t("Expires", "Caduca:")} ${time(visit, expires_at)}`,
        button(visit, `/invitations/${hash}/revoke`, t("Revoke", "Revocar")),
      ),
  );
  const swaps = !visit.isRetry || visit.field("swap") !== "";
  const fields = [
    input(visit, {
      name: "label",
      label: t("Who is it for?", "¿Para quién es?"),
      attributes: html`autocomplete="off"`,
    }),
    html`<label class="choice"><input type="checkbox" name="swap" ${swaps && html`checked`}><span>${t("Swap addresses when they join", "Intercambiar direcciones cuando se una")}<small>${t(
      "You become each other's contacts, with nothing to copy.",
      "Quedáis como contactos sin tener que copiar nada.",
    )}</small></span></label>`,
    submit(t("Create invitation", "Crear invitación")),
  ];
  const title = t("Invitations", "Invitaciones");
  const lead = t(
    "A link that creates one account on this relay. They need nothing but a browser.",
    "Un enlace que crea una cuenta en este relay. Solo hace falta un navegador.",
  );
  const body = html`${heading(title, lead)}${minted}${form(visit, "/invitations", fields)}${items(t("Not used yet", "Aún sin usar"), rows)}`;
  return { title, section: "/invitations", body };
}

async function mint(visit: MemberVisit): Promise<Page> {
  const { t, relay, person, field } = visit;
  const link = await invite(relay, person, {
    label: field("label"),
    swapsAddresses: field("swap") !== "",
  });
  const local =
    isLoopback(new URL(link).hostname) &&
    html`<p class="aside">${t(
      "This link opens only on the relay's own machine. For others, its operator sets RELAY_PUBLIC_URL.",
      "Este enlace solo se abre en el equipo del relay. Para los demás, quien lo administra debe definir RELAY_PUBLIC_URL.",
    )}</p>`;
  const minted = html`<section class="once"><h2>${t("Invitation for", "Invitación para")} ${named(field("label"))}</h2><p>${t(
    "Send them this link. It is shown only now, and works once, within seven days.",
    "Envíale este enlace. Solo se muestra ahora y sirve una vez, durante siete días.",
  )}</p>${copyable(visit, link)}${local}</section>`;
  return invitationsPage(visit, minted);
}

export const invitationRoutes: Route[] = [
  view("/invitations", invitationsPage),
  action("/invitations", invitationsPage, mint),
  action("/invitations/:id/revoke", invitationsPage, async ({ relay, person, id }) => {
    await revokeInvitation(relay, person, id);
    return { to: "/invitations", notice: "revoked" };
  }),
];
