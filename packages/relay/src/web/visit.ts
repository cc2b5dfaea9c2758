import type { Html } from "@mcp-cards/core";
import type { Person } from "../accounts/callers.js";
import type { Session } from "../accounts/sessions.js";
import type { Client } from "../accounts/signing-in.js";
import type { Relay } from "../relay.js";
import type { Notice } from "./parts/notices.js";

export type Language = "en" | "es";

/** Picks the visitor's language. Both wordings stand side by side, so neither can go missing. */
export type Translate = <Words>(english: Words, spanish: Words) => Words;

/** One request, as a page sees it. */
export interface Visit {
  relay: Relay;
  language: Language;
  t: Translate;
  client: Client;
  csrf: string;
  session: Session | undefined;
  /** The path's `:id`. */
  id: string;
  /** The form of a POST, or the query of a GET. An absent one is "". */
  field(name: string): string;
  fieldNames: string[];
  /** Where the card in this POST is bound, if it holds one. */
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
  body: Html;
}

interface Redirect {
  to: string;
  notice?: Notice;
  /** The browser's new session secret. */
  secret?: string;
}

export type Answer =
  Page | Redirect | { json: object } | { fileName: string; chunks: AsyncIterable<string> };

type Handler<Of, Result> = (visit: Of) => Result | Promise<Result>;

interface RouteFor<Of> {
  method: "GET" | "POST";
  url: string;
  run: Handler<Of, Answer>;
  /** The page that holds the form. It is drawn again, with what was typed, if `run` refuses. */
  form?: Handler<Of, Answer>;
}

export type Route = (RouteFor<MemberVisit> & { open?: false }) | (RouteFor<Visit> & { open: true });

export const view = (url: string, run: Handler<MemberVisit, Answer>): Route => ({
  method: "GET",
  url,
  run,
});

export const action = (
  url: string,
  form: Handler<MemberVisit, Answer>,
  run: Handler<MemberVisit, Answer>,
): Route => ({ method: "POST", url, form, run });

/** `path` if it stays on this relay, and else the inbox. */
export const localPath = (path: string): string =>
  /^\/(?!\/)[\w/?=&%+.*-]*$/.test(path) ? path : "/";
