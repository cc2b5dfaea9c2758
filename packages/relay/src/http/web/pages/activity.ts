import { type HtmlValue, html } from "@mcp-cards/core";
import { type ActivityEvent, listActivity } from "../../../identity/activity.js";
import { heading, item, pager } from "../parts/lists.js";
import { joined, named, time } from "../parts/text.js";
import { type MemberVisit, type Page, type Route, view } from "../visit.js";

/** The activity log names a card by its id, so that it keeps none of a card's text. */
function detailOf({ t }: MemberVisit, event: string, detail: string): HtmlValue {
  if (event === "draft_discarded") return undefined;
  if (event !== "draft_approved" && event !== "send_confirmed") return named(detail);
  const [id, ...agent] = detail.split(" · ");
  return joined([
    html`<a href="/cards/${id}">${t("activity.see_the_card")}</a>`,
    ...agent.map(named),
  ]);
}

async function activityPage(visit: MemberVisit): Promise<Page> {
  const { t, relay, person, field } = visit;
  const before = Number(/^\d{1,9}$/.exec(field("cursor"))?.[0] ?? 0);
  const { entries, cursor } = await listActivity(relay, person, before);
  const rows = entries.map(({ event, detail, created_at }) =>
    item(
      t(`event.${event as ActivityEvent}`),
      detailOf(visit, event, detail),
      time(visit, created_at),
    ),
  );
  const title = t("common.activity");
  const lead = t("activity.lead");
  return {
    title,
    section: "/activity",
    body: html`${heading(title, lead)}<ul class="items">${rows}</ul>${pager(visit, "/activity", cursor)}`,
  };
}

export const activityRoutes: Route[] = [view("/activity", activityPage)];
