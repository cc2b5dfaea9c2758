import { type Html, type HtmlValue, html } from "@mcp-cards/core";
import { countsOf } from "../../../mail/inbox.js";
import { ASSET_URLS } from "../assets/assets.js";
import type { Page, Visit } from "../visit.js";
import { CARD_FORM_ID } from "./card-form.js";
import { button } from "./forms.js";
import { noticeOf } from "./notices.js";
import { shown } from "./text.js";

type Entry = [path: string, label: string];

/** The entries of the menu. One with several pages shows them as tabs. */
function menu({ t }: Visit): { label: string; pages: [Entry, ...Entry[]] }[] {
  const single = (path: string, label: string): { label: string; pages: [Entry] } => ({
    label,
    pages: [[path, label]],
  });
  return [
    single("/", t("common.inbox")),
    single("/drafts", t("menu.held")),
    single("/sent", t("common.sent")),
    {
      label: t("menu.people"),
      pages: [
        ["/contacts", t("common.contacts")],
        ["/addresses", t("menu.addresses")],
        ["/invitations", t("common.invitations")],
      ],
    },
    single("/agents", t("common.agents")),
    {
      label: t("common.account"),
      pages: [
        ["/account", t("menu.settings")],
        ["/notices", t("notices.title")],
        ["/activity", t("common.activity")],
      ],
    },
  ];
}

export const tabs = (label: string, entries: Entry[], current: string): Html =>
  html`<nav class="tabs" aria-label="${label}">${entries.map(
    ([path, words]) =>
      html`<a href="${path}" ${path === current && html`aria-current="page"`}>${words}</a>`,
  )}</nav>`;

export async function drawPage(
  visit: Visit,
  page: Page,
  { here, problem }: { here: string; problem: string | undefined },
): Promise<Html> {
  const { t, session, relay } = visit;
  const { title, section, body } = page;

  const messages = html`${problem && html`<p class="note bad" role="alert">${problem}</p>`}${noticeOf(visit, page, here)}`;
  const otherLanguage = languageSwitch(visit, page, here);
  let frame = html`<body class="alone"><main class="sheet"><div class="seal" aria-hidden="true"></div><div>${messages}${body}</div></main>
    <footer><span class="brand">Card Relay</span>${otherLanguage}</footer></body>`;
  if (session && section) {
    // A refused form must come back with its text even while the database is away.
    const {
      unread = 0,
      held = 0,
      version,
    } = page.counts ?? (await countsOf(relay, session.person).catch(() => undefined)) ?? {};
    const counts: Record<string, Html> = {
      "/": count("unread", unread),
      "/drafts": count("held", held),
    };
    const entries = menu(visit);
    const current = entries.find(({ pages }) => pages.some(([path]) => path === section));
    frame = html`<body class="framed" data-live="${version}">
      <a class="skip" href="#main">${t("menu.skip_to_the_content")}</a>
      <header>
        <a class="brand" href="/">Card Relay</a>
        <a class="button primary" href="/compose">${t("common.write_a_card")}</a>
        <nav class="menu" aria-label="${t("menu.main")}">${entries.map((entry) => {
          const [[path]] = entry.pages;
          return html`<a href="${path}" ${entry === current && html`aria-current="true"`}>${entry.label}${counts[path]}</a>`;
        })}</nav>
      </header>
      <main class="sheet" id="main">${
        current && current.pages.length > 1 && tabs(current.label, current.pages, section)
      }${messages}${body}</main>
      <footer><bdi class="me">${shown(session.name)}</bdi>${button(visit, "/sign-out", t("menu.sign_out"), "link")}${otherLanguage}</footer>
    </body>`;
  }
  return html`<!doctype html>
<html lang="${visit.language}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<title>${shown(title)} · Card Relay</title>
<link rel="icon" href="${ASSET_URLS["icon.svg"]}"><link rel="stylesheet" href="${ASSET_URLS["screen.css"]}">
<link rel="manifest" href="${ASSET_URLS["manifest.json"]}">
<script defer src="${ASSET_URLS["screen.js"]}"></script></head>${frame}</html>`;
}

function languageSwitch(visit: Visit, { hasCardForm, drawnBy }: Page, here: string): HtmlValue {
  const { t, csrf, cardUrl } = visit;
  if (!csrf) return undefined;
  const language = visit.language === "en" ? "es" : "en";
  const label = html`<span lang="${language}">${t("menu.other_language")}</span>`;
  // As a button of the card's form, it brings back what was typed.
  if (hasCardForm)
    return html`<button class="link" form="${CARD_FORM_ID}" name="language" value="${language}" formnovalidate>${label}</button>`;
  if (drawnBy) return button(visit, drawnBy.url, label, "link", { ...drawnBy.fields, language });
  // The sign-in page may be all that holds a card, so nothing leads away from it.
  return !cardUrl && button(visit, "/language", label, "link", { language, next: here });
}

const count = (name: string, value: number): Html =>
  html` <span class="count" data-count="${name}" ${value === 0 && html`hidden`}>${value}</span>`;
