import { type Html, html } from "@mcp-cards/core";
import { API_PREFIX } from "@mcp-cards/mailbox-protocol";
import {
  listAddresses,
  mintAddress,
  resumeAddress,
  revokeAddress,
} from "../../accounts/addresses.js";
import { button, carefulButton, copyable, inlineForm, input, submit } from "../parts/forms.js";
import { heading, item, items } from "../parts/lists.js";
import { named, time } from "../parts/text.js";
import { commandLine } from "../setup/commands.js";
import { action, type MemberVisit, type Page, type Route, view } from "../visit.js";

async function addressesPage(visit: MemberVisit, minted?: Html): Promise<Page> {
  const { t } = visit;
  const all = await listAddresses(visit.relay, visit.person);
  const consequence = t(
    "It will take no more cards, and the threads that began through it will close.",
    "Dejará de aceptar tarjetas, y se cerrarán los hilos que empezaron por ella.",
  );
  const row = ({ id, label, created_at, paused_at }: (typeof all)[number]): Html =>
    item(named(label), html`${t("Created", "Creada:")} ${time(visit, created_at)}`, [
      paused_at !== null &&
        button(visit, `/addresses/${id}/resume`, t("Turn back on", "Reactivar")),
      carefulButton(visit, `/addresses/${id}/revoke`, t("Revoke", "Revocar"), consequence),
    ]);
  const rows = all.filter((one) => !one.revoked_at).map(row);
  const pausedRows = all.filter((one) => one.paused_at).map(row);
  const paused =
    pausedRows.length > 0 &&
    html`<h2>${t("Paused", "En pausa")}</h2><p class="note warn">${t(
      "The relay was restored from a backup, and cannot know which of these you revoked after it was taken. Turn on only those that you still want.",
      "El relay se restauró desde una copia y no puede saber cuáles de estas revocaste después. Reactiva solo las que sigas queriendo.",
    )}</p><ul class="items">${pausedRows}</ul>`;
  const fields = [
    input(visit, {
      name: "label",
      label: t("Who is it for?", "¿Para quién es?"),
      attributes: html`autocomplete="off"`,
    }),
    submit(t("Create address", "Crear dirección")),
  ];
  const title = t("Your addresses", "Tus direcciones");
  const lead = t(
    "An address lets someone leave cards in your inbox, and nothing else. Give each person their own, so that you can revoke it alone.",
    "Una dirección permite dejar tarjetas en tu bandeja, y nada más. Da a cada persona la suya, para poder revocarla por separado.",
  );
  const body = html`${heading(title, lead)}${minted}${inlineForm(visit, "/addresses", fields)}${paused}${items(t("In use", "En uso"), rows)}`;
  return { title, section: "/addresses", body };
}

async function mint(visit: MemberVisit): Promise<Page> {
  const { t, relay, person, field } = visit;
  const { address } = await mintAddress(relay, person, field("label"));
  const card = JSON.stringify({
    address,
    title: t("Hello", "Hola"),
    body: t("A first card.", "Una primera tarjeta."),
  });
  const curl = commandLine("bash", ["curl", `${relay.origin}${API_PREFIX}/cards`, "-d", card]);
  const minted = html`<section class="once"><h2>${t("Address for", "Dirección para")} ${named(field("label"))}</h2>
    <p>${t("It is shown only now. Send it to them, and they add it under Contacts.", "Solo se muestra ahora. Envíasela para que la añada en Contactos.")}</p>${copyable(visit, address)}
    <details><summary>${t("Leave a card from a script", "Dejar una tarjeta desde un script")}</summary>${copyable(visit, curl)}</details></section>`;
  return addressesPage(visit, minted);
}

export const addressRoutes: Route[] = [
  view("/addresses", addressesPage),
  action("/addresses", addressesPage, mint),
  action("/addresses/:id/resume", addressesPage, async ({ relay, person, id }) => {
    await resumeAddress(relay, person, id);
    return { to: "/addresses", notice: "resumed" };
  }),
  action("/addresses/:id/revoke", addressesPage, async ({ relay, person, id }) => {
    await revokeAddress(relay, person, id);
    return { to: "/addresses", notice: "revoked" };
  }),
];
