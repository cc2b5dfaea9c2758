import { type Html, html } from "@mcp-cards/core";
import { OPERATIONS } from "@mcp-cards/mailbox-protocol";
import { parse } from "../../../errors.js";
import { listAgentTokens } from "../../../identity/grants.js";
import { listAddresses } from "../../../mail/addresses.js";
import { browse } from "../../../mail/browsing.js";
import { listContacts } from "../../../mail/contacts.js";
import { countsOf } from "../../../mail/inbox.js";
import { listSent } from "../../../mail/sent.js";
import { listedRows, searchForm } from "../parts/card-list.js";
import { tabs } from "../parts/layout.js";
import { empty, pager } from "../parts/lists.js";
import { pathWith } from "../paths.js";
import { type MemberVisit, type Page, type Route, view } from "../visit.js";

async function inboxPage(visit: MemberVisit): Promise<Page> {
  const { t, field, relay, person } = visit;
  const q = field("q").trim();
  const status = field("status") || (q ? "all" : "open");
  const isSent = status === "sent";
  const given = {
    status: isSent ? undefined : status,
    query: q,
    cursor: field("cursor") || undefined,
    limit: 50,
  };
  const request = parse(OPERATIONS.inbox.input, given);
  const counts = await countsOf(relay, person);
  const { cards, cursor } = await browse(relay, person, request.status ?? "sent", request);
  const here = pathWith("/", { q, status: field("status"), cursor: field("cursor") });
  const filters = {
    open: t("inbox.open"),
    unread: t("common.unread"),
    resolved: t("inbox.resolved"),
    ...((q || isSent) && { sent: t("common.sent") }),
    all: t("inbox.all"),
  };
  const pathOf = (filter: string): string => pathWith("/", { q, status: filter });
  const rows = listedRows(visit, cards, here === "/" ? undefined : here);
  const title = t("common.inbox");

  const paused =
    (await listAddresses(relay, person)).some((address) => address.paused_at) &&
    html`<p class="note warn">${t("inbox.paused_note")}</p>`;
  const body = html`${paused}<div class="top"><h1>${title}</h1>
    ${searchForm(visit, q)}</div>
    ${tabs(
      t("inbox.show"),
      Object.entries(filters).map(([filter, label]) => [pathOf(filter), label]),
      pathOf(status),
    )}
    <div data-refreshed>${rows.length > 0 ? html`<ul class="cards">${rows}</ul>` : await nothingHere(visit, q, status)}${pager(visit, "/", cursor, { q, status })}</div>`;
  return { title, section: "/", counts, body };
}

async function nothingHere(visit: MemberVisit, query: string, status: string): Promise<Html> {
  const { t, relay, person } = visit;
  if (
    query &&
    status !== "all" &&
    (await browse(relay, person, "all", { query, limit: 1 })).cards.length > 0
  ) {
    return empty(t("inbox.elsewhere_title"), t("inbox.elsewhere_lead"), [
      pathWith("/", { q: query }),
      t("inbox.show_all_matches"),
    ]);
  }
  if (query) {
    return empty(t("inbox.no_card_matches"), t("inbox.no_match_lead"), [
      "/",
      t("inbox.clear_the_search"),
    ]);
  }
  if (status === "resolved") {
    return empty(t("inbox.nothing_is_resolved_yet"), t("inbox.none_resolved_lead"));
  }
  const hasSent = (await listSent(relay, person, { limit: 1 })).cards.length > 0;
  if (!hasSent && status === "open") return firstSteps(visit);
  return empty(t("inbox.empty_title"), t("inbox.empty_lead"), [
    "/compose",
    t("common.write_a_card"),
  ]);
}

async function firstSteps({ t, relay, person }: MemberVisit): Promise<Html> {
  const hasContacts = (await listContacts(relay, person)).length > 0;
  const hasAgent = (await listAgentTokens(relay, person)).some((token) => !token.revoked_at);
  const step = (done: boolean, title: string, words: Html | string, way: Html): Html =>
    html`<li class="${done && "done"}"><h3>${title}${done && html`<span class="unseen"> (${t("inbox.done")})</span>`}</h3>${!done && html`<p>${words}</p>${way}`}</li>`;
  const link = (path: string, label: string, isNext = false): Html =>
    html`<a class="button ${isNext && "primary"}" href="${path}">${label}</a>`;
  return html`<h2>${t("inbox.steps")}</h2><ol class="steps">${[
    step(
      hasContacts,
      t("inbox.step_contact"),
      t("inbox.step_contact_lead"),
      html`<div class="actions">${link("/invitations", t("inbox.invite_someone"), true)}${link("/contacts", t("inbox.add_an_address"))}</div>`,
    ),
    step(
      false,
      t("inbox.send_your_first_card"),
      t("inbox.step_card_lead"),
      link("/compose", t("common.write_the_first_card"), hasContacts),
    ),
    step(
      hasAgent,
      t("inbox.step_agent"),
      t("inbox.step_agent_lead"),
      link("/pair", t("common.pair_an_agent")),
    ),
  ]}</ol>`;
}

export const inboxRoutes: Route[] = [
  view("/", inboxPage),
  view("/counts", async ({ relay, person }) => ({ json: await countsOf(relay, person) })),
];
