import { type HtmlValue, html } from "@mcp-cards/core";
import { CardId } from "@mcp-cards/mailbox-protocol";
import { hasCode } from "../../../messages/translators.js";
import type { Page, Visit } from "../visit.js";
import { button } from "./forms.js";

const FAILURES = ["send_failed", "push_expired"];

/** `here` is where Undo returns to. */
export function noticeOf(visit: Visit, page: Page, here: string): HtmlValue {
  const { t, field } = visit;
  const notice = page.notice ?? field("done");
  if (!hasCode("notice", notice)) return undefined;
  const card = CardId.safeParse(field("card")).data;
  const undo =
    notice === "resolved" &&
    card &&
    button(visit, `/cards/${card}/reopen`, t("thread.undo"), "link", { back: here });
  const unsent = page.notice && page.hasCardForm && visit.cardUrl && t("thread.reply_kept");
  return html`<div class="note ${FAILURES.includes(notice) ? "bad" : "good"} notice" role="status"><span>${t(`notice.${notice}`)} ${unsent}</span>${undo}</div>`;
}
