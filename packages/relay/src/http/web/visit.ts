import type { Html } from "@mcp-cards/core";
import type { Language } from "@mcp-cards/mailbox-protocol";
import type { Person } from "../../identity/callers.js";
import type { Session } from "../../identity/sessions.js";
import type { Client } from "../../identity/signing-in.js";
import type { Counts } from "../../mail/inbox.js";
import type { CodesUnder, Translator } from "../../messages/translators.js";
import type { Relay } from "../../relay.js";

/** What a page says after a change. The URL holds only a code, so no link can supply the text. */
export type Notice = CodesUnder<"notice">;

/** One request, as a page sees it. */
export interface Visit {
  relay: Relay;
  language: Language;
  t: Translator;
  client: Client;
  csrf: string;
  session: Session | undefined;
  /** The one-time key of every form on the page that answers it. */
  once: string;
  /** The list that the person came from, with its search and page. */
  back: string | undefined;
  /** The path's `:id`. */
  id: string;
  /** The form of a POST, or the query of a GET. An absent one is "". */
  field(name: string): string;
  fieldNames: string[];
  /** If this POST holds a card, the URL to which that card's form posts. */
  cardUrl: string | undefined;
  /** Whether the page is drawn again after its form was refused. */
  isRetry: boolean;
}

export interface MemberVisit extends Visit {
  session: Session;
  person: Person;
}

export interface Page {
  title: string;
  /** The path of the menu entry that it belongs to. Without one, the page stands alone. */
  section?: string;
  /** Whether `body` has a `cardForm`, whose text must outlast a change of language. */
  hasCardForm?: boolean;
  /** The POST that draws it again in another language, if no GET can. */
  drawnBy?: { url: string; fields: Record<string, string> };
  /** Replaces the notice that the URL names. */
  notice?: Notice | undefined;
  /** For a page whose list updates live: the counts from just before the list was read. */
  counts?: Counts;
  /** Another site, to which the browser goes on at once. No form's redirect may leave the relay. */
  onward?: string;
  body: Html;
}

export interface Redirect {
  to: string;
  notice?: Notice;
  /** The card that the notice offers to reopen. */
  card?: string;
  /** The browser's new session secret. Its old sign-in, if it had one, ends. */
  secret?: string | undefined;
  /** A new secret for the page at `to` to show: see `shownIn`. */
  shown?: Record<string, string>;
}

export type Answer =
  Page | Redirect | { json: object } | { fileName: string; chunks: AsyncIterable<string> };

type Handler<Of, Result> = (visit: Of) => Result | Promise<Result>;

type RouteFor<Of> = {
  url: string;
  /** The page that holds the form. It is drawn again, with what was typed, if the route refuses. */
  form?: Handler<Of, Answer>;
  /** Whether a GET of the POST's URL draws that page, so that a lost sign-in can lead back to it. */
  isOwnPage?: boolean;
} /** Safe to repeat: it changes nothing, or has a key of its own. */ & (
  | { method: "GET" | "POST"; run: Handler<Of, Answer> }
  /** Done once, however often its form is posted. */
  | { method: "POST"; act(visit: Of): Promise<Redirect> }
);

export type Route = (RouteFor<MemberVisit> & { open?: false }) | (RouteFor<Visit> & { open: true });

export const view = (url: string, run: Handler<MemberVisit, Answer>): Route => ({
  method: "GET",
  url,
  run,
});

export const repeatable = (
  url: string,
  form: Handler<MemberVisit, Answer>,
  run: Handler<MemberVisit, Answer>,
): Route => ({ method: "POST", url, form, run });

export const action = (
  url: string,
  form: Handler<MemberVisit, Answer>,
  act: (visit: MemberVisit) => Promise<Redirect>,
): Route => ({ method: "POST", url, form, act });
