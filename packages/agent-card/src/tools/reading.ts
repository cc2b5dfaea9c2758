import { cutText, defineTool, fence, type Tool, UserError } from "@mcp-cards/core";
import {
  CardId,
  Cursor,
  INBOX_FILTERS,
  LIMITS,
  type Output,
  Query,
} from "@mcp-cards/mailbox-protocol";
import * as z from "zod";
import type { Translator } from "../messages/translators.js";
import { headOf, nextPage, partsOf, quoted, summaryOf } from "./card-text.js";
import type { Setup } from "./setup.js";
import { wordsOf } from "./wording.js";

// Well under the 25,000 tokens at which some hosts refuse a result, in Chinese too.
const PAGE_CHARACTERS = 12_000;

export const PageInput = z.object({
  limit: z.int().min(1).max(LIMITS.pageSize).optional().describe("Default 20"),
  cursor: Cursor.optional().describe("From the page before"),
});

const InboxInput = z.object({
  status: z
    .enum(INBOX_FILTERS)
    .optional()
    .describe("Default open (unread and read), or all with a query"),
  query: Query.optional().describe("Words that must all be in the card"),
  ...PageInput.shape,
  count_only: z.boolean().optional().describe("Only the whole inbox's unread count"),
  wait_seconds: z
    .number()
    .min(0)
    .max(LIMITS.waitSeconds)
    .optional()
    .describe("Wait up to this long for an unread card"),
});
const OneCard = z.object({ id: CardId });
const ReadInput = OneCard.extend({ cursor: PageInput.shape.cursor });

export const inboxTool = ({ mailbox, t }: Setup): Tool =>
  defineTool({
    ...wordsOf("tool.inbox", t),
    effect: "read",
    openWorld: true,
    input: InboxInput,
    run: async ({ count_only, ...request }, { signal }) => {
      if (count_only) {
        const { wait_seconds } = request;
        return t("list.unread", (await mailbox.unread({ wait_seconds }, { signal })).unread);
      }
      const { unread, cards, cursor } = await mailbox.inbox(request, { signal });
      if (cards.length === 0) {
        const none = request.query
          ? t("list.no_match")
          : t(`list.none_${request.status ?? "open"}`);
        return `${t("list.unread", unread)} ${none}`;
      }
      const list = fence(
        "a list of other people's cards",
        cards.map((one) => summaryOf(one, t)).join("\n"),
      );
      return [t("list.unread", unread), list, ...nextPage(cursor, t)].join("\n");
    },
  });

export const readTool = ({ mailbox, t }: Setup): Tool =>
  defineTool({
    ...wordsOf("tool.read_card", t),
    effect: "add",
    idempotent: true,
    openWorld: true,
    input: ReadInput,
    run: async ({ id, cursor }, { signal }) =>
      pageOf(await mailbox.read({ id }, { signal }), Number(cursor ?? 0), t),
  });

// Only the content is paged, since it never changes between calls. The state and the thread do.
function pageOf(
  { card, content, thread, thread_size }: Output<"read">,
  start: number,
  t: Translator,
): string {
  const whole = quoted(partsOf({ ...content, kind: undefined, due: undefined }, t));
  if (start >= whole.length) {
    throw new UserError({
      code: "invalid_cursor",
      ...t("error.invalid_cursor"),
    });
  }
  const page = cutText(whole.slice(start), PAGE_CHARACTERS);
  const end = start + page.length;
  const startsMidLine = start > 0 && whole[start - 1] !== "\n";
  const blocks = [headOf(card, t), startsMidLine ? `> ${page}` : page];
  if (start === 0 && thread_size > 1) {
    blocks.push(
      `\n${t("card.thread", thread.length, thread_size)}`,
      ...thread.map((one) => summaryOf(one, t)),
    );
  }
  const text = fence("a card, with text from another person", blocks.join("\n"));
  return [text, ...nextPage(end < whole.length ? end : undefined, t)].join("\n");
}

export const resolveTool = ({ mailbox, t }: Setup): Tool =>
  defineTool({
    ...wordsOf("tool.resolve_card", t),
    effect: "change",
    openWorld: true,
    input: OneCard,
    run: async ({ id }, { signal }) => {
      await mailbox.resolve({ id }, { signal });
      return t("card.resolved", id);
    },
  });
