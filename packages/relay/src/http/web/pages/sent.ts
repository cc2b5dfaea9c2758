import { html } from "@mcp-cards/core";
import { OPERATIONS } from "@mcp-cards/mailbox-protocol";
import { parse } from "../../../errors.js";
import { browse } from "../../../mail/browsing.js";
import { countsOf } from "../../../mail/inbox.js";
import { listedRows, searchForm } from "../parts/card-list.js";
import { empty, heading, pager } from "../parts/lists.js";
import { pathWith } from "../paths.js";
import { type MemberVisit, type Page, type Route, view } from "../visit.js";

async function sentPage(visit: MemberVisit): Promise<Page> {
  const { t, relay, person } = visit;
  const request = parse(OPERATIONS.sent.input, {
    limit: 50,
    cursor: visit.field("cursor") || undefined,
  });
  const counts = await countsOf(relay, person);
  const { cards, cursor } = await browse(relay, person, "sent", request);
  const rows = listedRows(
    visit,
    cards,
    request.cursor && pathWith("/sent", { cursor: request.cursor }),
  );
  const title = t("common.sent");
  const list =
    rows.length > 0
      ? html`<ul class="cards ruled">${rows}</ul>`
      : empty(t("sent.nothing_sent_yet"), t("sent.empty_lead"), [
          "/compose",
          t("common.write_the_first_card"),
        ]);
  return {
    title,
    section: "/sent",
    counts,
    body: html`<div class="top">${heading(title)}${searchForm(visit, "", "sent")}</div><div data-refreshed>${list}${pager(visit, "/sent", cursor)}</div>`,
  };
}

export const sentRoutes: Route[] = [view("/sent", sentPage)];
