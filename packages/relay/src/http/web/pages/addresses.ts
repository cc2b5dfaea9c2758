import { type Html, html } from "@mcp-cards/core";
import { API_PREFIX } from "@mcp-cards/mailbox-protocol";
import {
  listAddresses,
  mintAddress,
  resumeAddress,
  revokeAddress,
} from "../../../mail/addresses.js";
import { listGuardedAddresses } from "../../../mail/blocks.js";
import { publicOrigin } from "../../../mail/relays.js";
import { noLongerShown, shownIn } from "../once.js";
import { button, confirmButton, copyable, inlineForm, input, submit } from "../parts/forms.js";
import { heading, item, items } from "../parts/lists.js";
import { joined, named, time } from "../parts/text.js";
import { commandLine } from "../setup/commands.js";
import { action, type MemberVisit, type Page, type Route, view } from "../visit.js";

async function addressesPage(visit: MemberVisit): Promise<Page> {
  const { t } = visit;
  const all = await listAddresses(visit.relay, visit.person);
  const guarded = await listGuardedAddresses(visit.relay, visit.person);
  const made = await shownIn(visit, "/addresses");
  const isLive = all.some(({ id, revoked_at }) => id === made?.id && !revoked_at);
  const minted = made && isLive ? newAddress(visit, made) : noLongerShown(visit);
  const unsigned = t("addresses.signed_only");
  const consequence = t("addresses.revoke_consequence");
  const row = ({ id, label, created_at, paused_at }: (typeof all)[number]): Html =>
    item(
      named(label),
      joined([
        html`${t("addresses.created")} ${time(visit, created_at)}`,
        guarded.has(id) && unsigned,
      ]),
      [
        paused_at !== null && button(visit, `/addresses/${id}/resume`, t("addresses.turn_back_on")),
        confirmButton(visit, `/addresses/${id}/revoke`, t("common.revoke"), consequence),
      ],
    );
  const rows = all.filter((one) => !one.revoked_at).map(row);
  const pausedRows = all.filter((one) => one.paused_at).map(row);
  const paused =
    pausedRows.length > 0 &&
    html`<h2>${t("addresses.paused")}</h2><p class="note warn">${t("addresses.paused_note")}</p><ul class="items">${pausedRows}</ul>`;
  const fields = [
    input(visit, {
      name: "label",
      label: t("common.who_is_it_for"),
      attributes: html`autocomplete="off"`,
    }),
    submit(t("addresses.create_address")),
  ];
  const title = t("addresses.your_addresses");
  const lead = t("addresses.lead");
  const body = html`${heading(title, lead)}${minted}${inlineForm(visit, "/addresses", fields)}${paused}${items(t("addresses.in_use"), rows)}`;
  return { title, section: "/addresses", body };
}

function newAddress(
  visit: MemberVisit,
  { address = "", label = "" }: Record<string, string>,
): Html {
  const { t, relay } = visit;
  const card = JSON.stringify({
    address,
    title: t("addresses.hello"),
    body: t("addresses.a_first_card"),
  });
  const curl = commandLine("bash", ["curl", `${relay.origin}${API_PREFIX}/cards`, "-d", card]);
  return html`<section class="once"><h2>${t("addresses.address_for")} ${named(label)}</h2>
    <p>${t("addresses.shown_once")}</p>${copyable(visit, address)}${!publicOrigin(relay) && html`<p class="aside">${t("addresses.this_relay_only")}</p>`}
    <details><summary>${t("addresses.from_script")}</summary>${copyable(visit, curl)}</details></section>`;
}

export const addressRoutes: Route[] = [
  view("/addresses", addressesPage),
  action("/addresses", addressesPage, async ({ relay, person, field }) => ({
    to: "/addresses",
    shown: { ...(await mintAddress(relay, person, field("label"))), label: field("label") },
  })),
  action("/addresses/:id/resume", addressesPage, async ({ relay, person, id }) => {
    await resumeAddress(relay, person, id);
    return { to: "/addresses", notice: "resumed" };
  }),
  action("/addresses/:id/revoke", addressesPage, async ({ relay, person, id }) => {
    await revokeAddress(relay, person, id);
    return { to: "/addresses", notice: "revoked" };
  }),
];
