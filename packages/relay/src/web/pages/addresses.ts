import { type Html, html } from "@mcp-cards/core";
import { API_PREFIX } from "@mcp-cards/mailbox-protocol";
import { listAddresses, mintAddress, revokeAddress } from "../../accounts/addresses.js";
import { carefulButton, copyable, inlineForm, input, submit } from "../parts/forms.js";
import { heading, item, items } from "../parts/lists.js";
import { named, time } from "../parts/text.js";
import { commandLine } from "../setup/commands.js";
import { action, type MemberVisit, type Page, type Route, view } from "../visit.js";

async function addressesPage(visit: MemberVisit, minted?: Html): Promise<Page> {
  const { t } = visit;
  const live = (await listAddresses(visit.relay, visit.person)).filter((one) => !one.revoked_at);
  const consequence = t(
    "It will take no more cards, and the threads that began through it will close.",
    "Dejará de aceptar tarjetas, y se cerrarán los hilos que empezaron por ella.",
  );
  const rows = live.map(({ id, label, created_at }) =>
    item(
      named(label),
      html`${t("Created", "Creada:")} ${time(visit, created_at)}`,
      carefulButton(visit, `/addresses/${id}/revoke`, t("Revoke", "Revocar"), consequence),
    ),
  );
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
  const body = html`${heading(title, lead)}${minted}${inlineForm(visit, "/addresses", fields)}${items(t("In use", "En uso"), rows)}`;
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
  action("/addresses/:id/revoke", addressesPage, async ({ relay, person, id }) => {
    await revokeAddress(relay, person, id);
    return { to: "/addresses", notice: "revoked" };
  }),
];
