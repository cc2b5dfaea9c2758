import { type Html, type HtmlValue, html } from "@mcp-cards/core";
import { pathWith } from "../paths.js";
import type { Visit } from "../visit.js";

export const heading = (title: string, lead?: string): Html =>
  html`<h1>${title}</h1>${lead && html`<p class="lead">${lead}</p>`}`;

export const empty = (title: string, words: string, way?: [path: string, label: string]): Html =>
  html`<div class="empty"><div class="seal" aria-hidden="true"></div><h2>${title}</h2><p>${words}</p>${
    way && html`<a class="button" href="${way[0]}">${way[1]}</a>`
  }</div>`;

/** One thing in a list of settings, with what can be done to it. */
export const item = (name: HtmlValue, facts: HtmlValue, actions: HtmlValue): Html =>
  html`<li><div class="what"><strong>${name}</strong><small>${facts}</small></div>${actions}</li>`;

export const items = (title: string, entries: Html[]): HtmlValue =>
  entries.length > 0 && html`<h2>${title}</h2><ul class="items">${entries}</ul>`;

export function pager(
  { t, field }: Visit,
  path: string,
  cursor: string | undefined,
  query: Record<string, string> = {},
): HtmlValue {
  const newest =
    field("cursor") &&
    html`<a class="button" href="${pathWith(path, query)}">${t("list.newest")}</a>`;
  const older =
    cursor &&
    html`<a class="button" rel="next" href="${pathWith(path, { ...query, cursor })}">${t("list.older")}</a>`;
  return (newest || older) && html`<div class="actions">${newest}${older}</div>`;
}
