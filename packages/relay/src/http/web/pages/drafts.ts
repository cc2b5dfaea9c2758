import { html, revealInvisible } from "@mcp-cards/core";
import type { HoldReason } from "@mcp-cards/mailbox-protocol";
import { factsOf } from "../../../mail/cards.js";
import { approveDraft, discardDraft, findDraft, listDrafts } from "../../../mail/drafts.js";
import { countsOf } from "../../../mail/inbox.js";
import { recipientsOf } from "../../../mail/recipients.js";
import { cardRow, cardText, dueTag, kindNames, recipientName, tag } from "../parts/card.js";
import { button } from "../parts/forms.js";
import { empty, heading } from "../parts/lists.js";
import { problemOf } from "../parts/problems.js";
import { joined, named, time } from "../parts/text.js";
import { pathWith } from "../paths.js";
import { type Answer, action, type MemberVisit, type Page, type Route, view } from "../visit.js";

async function draftsPage(visit: MemberVisit): Promise<Page> {
  const { t, relay, person } = visit;
  const counts = await countsOf(relay, person);
  const drafts = await listDrafts(relay, person);
  const recipients = await recipientsOf(relay, person, drafts);
  const rows = drafts.map((draft) =>
    cardRow(visit, factsOf(draft), {
      who: recipientName(visit, recipients.get(draft.id)),
      title: draft.title,
    }),
  );
  const title = t("drafts.held_drafts");
  const list =
    rows.length > 0
      ? html`<p class="lead">${t("drafts.lead")}</p><ul class="cards ruled">${rows}</ul>`
      : empty(t("drafts.empty_title"), t("drafts.empty_lead"), [
          "/agents",
          t("drafts.choose_setting"),
        ]);
  return {
    title,
    section: "/drafts",
    counts,
    body: html`${heading(title)}<div data-refreshed>${list}</div>`,
  };
}

const reasons = ({ t }: MemberVisit): Record<HoldReason, string> => ({
  marked: t("drafts.why_marked"),
  unanswered: t("drafts.why_unanswered"),
  unconfirmed: t("drafts.why_unconfirmed"),
  web_approval: t("drafts.why_web_approval"),
});

/** A draft never changes, so approving its id approves exactly what this page shows. */
async function draftPage(visit: MemberVisit): Promise<Answer> {
  const { t, id, relay, person } = visit;
  const { card: draft, content, writer, obstacle, hasParent } = await findDraft(relay, person, id);
  if (draft.state === "discarded") return { to: "/drafts", notice: "discarded" };
  if (!content) return { to: `/cards/${id}` };
  const recipient = recipientName(visit, (await recipientsOf(relay, person, [draft])).get(id));
  const cannot =
    obstacle !== undefined &&
    !visit.isRetry &&
    html`<p class="note bad">${problemOf(visit, obstacle).words}</p>`;
  const facts = joined([
    time(visit, draft.sent_at),
    writer && html`${t("drafts.written_by")} “${named(writer)}”`,
    // The due tag rounds the time, so also show the exact text that the recipient's agent gets.
    draft.due?.includes("T") && html`${t("drafts.due")} ${draft.due}`,
    hasParent && html`<a href="/cards/${draft.reply_to}">${t("drafts.parent_link")}</a>`,
  ]);
  const body = html`${cannot}<p class="note warn"><strong>${t("drafts.not_sent_yet")}</strong> ${
    draft.hold_reason && reasons(visit)[draft.hold_reason]
  } ${t("drafts.all_below")}</p>
    <h1><bdi>${revealInvisible(content.title)}</bdi></h1>
    <article class="card"><div class="from"><div><strong>${recipient}</strong><small>${facts}</small></div>
    <div>${tag(kindNames(visit)[draft.kind])} ${dueTag(visit, factsOf(draft))}</div></div>${cardText(visit, content, "review")}</article>
    <div class="actions">${[
      obstacle === undefined &&
        button(visit, `/drafts/${id}/approve`, t("drafts.approve_and_send"), "primary"),
      button(visit, `/drafts/${id}/discard`, t("drafts.discard")),
    ]}</div>`;
  return { title: draft.title, section: "/drafts", body };
}

export const draftRoutes: Route[] = [
  view("/drafts", draftsPage),
  view("/drafts/:id", draftPage),
  action("/drafts/:id/approve", draftPage, async ({ relay, person, id, back }) => {
    await approveDraft(relay, person, id);
    const { card } = await findDraft(relay, person, id);
    return { to: pathWith(`/cards/${id}`, { back }), notice: card.peer ? "crossing" : "sent" };
  }),
  action("/drafts/:id/discard", draftPage, async ({ relay, person, id, back }) => {
    await discardDraft(relay, person, id);
    return { to: back ?? "/drafts", notice: "discarded" };
  }),
];
