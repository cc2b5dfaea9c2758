import { type Html, type HtmlValue, html } from "@mcp-cards/core";
import { isLoopback } from "@mcp-cards/core/internal";
import { newSessionSecret } from "../../../identity/sessions.js";
import { isDocumentUrl } from "../../../oauth/clients.js";
import { approve, decline, progressOf } from "../../../oauth/consent.js";
import { type HostRequest, readRequest } from "../../../oauth/requests.js";
import { shownIn } from "../once.js";
import { button, form, input, submit } from "../parts/forms.js";
import { heading } from "../parts/lists.js";
import { settingChoice } from "../parts/send-settings.js";
import { named } from "../parts/text.js";
import { CONSENT, consentPath, pathWith } from "../paths.js";
import { type MemberVisit, type Page, type Redirect, type Route, view } from "../visit.js";

const RETURN = "/oauth/return";

const requestOf = ({ relay, person, field }: MemberVisit): Promise<HostRequest> =>
  readRequest(relay, person, field("request"));

/** In punycode, so that a name cannot pass for another by its letters. */
const hostOf = (url: string): Html => html`<code>${new URL(url).host}</code>`;

function endPage({ t }: MemberVisit, title: string, lead: HtmlValue): Page {
  const way = html`<p><a class="button" href="/agents">${t("consent.see_agents")}</a></p>`;
  return { title, body: html`${heading(title)}<p class="lead">${lead}</p>${way}` };
}

const connectedPage = (visit: MemberVisit, name: string): Page =>
  endPage(visit, visit.t("consent.connected"), visit.t("consent.connected_lead", named(name)));

/** The name proves nothing, so this says what can be known: where the access will go. */
function provenance({ t }: MemberVisit, { client, redirectUri }: HostRequest): Html {
  const isLocal = isLoopback(new URL(redirectUri).hostname);
  const where = t(
    isLocal ? "consent.goes_to_program" : "consent.goes_to_site",
    hostOf(redirectUri),
  );
  const source = isDocumentUrl(client.id)
    ? t("consent.named_by", hostOf(client.id))
    : t("consent.named_itself");
  return html`<div class="note warn"><p><strong>${where}</strong> ${source} ${isLocal && t("consent.any_program")}</p>${t("consent.warning")}</div>`;
}

async function consentPage(visit: MemberVisit): Promise<Page> {
  const { t, relay, person, session, field } = visit;
  const request = await requestOf(visit);
  const progress = await progressOf(relay, person, request.hash);
  if (progress.step === "connected") return connectedPage(visit, progress.name);
  const [url, hidden] = [consentPath(field("request")), { request: field("request") }];
  if (request.fault) {
    // Only a click sends the error back, since anyone can register any site as a redirect.
    const title = t("consent.cannot_connect");
    const { message, next } = t("refusal.faulty_request", request.fault.error_description);
    const back = html`<p>${t("consent.error_goes_to", hostOf(request.redirectUri))}</p>${button(visit, url, t("consent.go_back"), "", { ...hidden, answer: "cancel" })}`;
    return { title, body: html`${heading(title)}<p role="alert">${message} ${next}</p>${back}` };
  }
  const name = request.client.name || t("consent.unnamed");
  const fields = [
    input(visit, {
      name: "name",
      label: t("consent.name_label"),
      value: name,
      attributes: html`autocomplete="off"`,
    }),
    settingChoice(visit, visit.isRetry ? field("setting") : ""),
    html`<div class="actions">${submit(t("consent.connect"))}<button name="answer" value="cancel" formnovalidate>${t("pair.cancel")}</button></div>`,
  ];
  const title = t("consent.title");
  const other = button(visit, url, t("consent.use_another_account"), "link", {
    ...hidden,
    answer: "switch",
  });
  const body = html`${heading(title)}<p class="lead">${t("consent.lead", named(name), named(session.name))}</p>
    ${provenance(visit, request)}${form(visit, url, fields, hidden)}<div class="aside">${other}</div>`;
  return { title, body };
}

async function answer(visit: MemberVisit): Promise<Redirect> {
  const { relay, person, session, field } = visit;
  if (field("answer") === "switch") {
    const next = consentPath(field("request"));
    return { to: pathWith("/sign-in", { next }), secret: newSessionSecret() };
  }
  const request = await requestOf(visit);
  const outcome = await (field("answer") === "cancel"
    ? decline(relay, person, request)
    : approve(relay, session, request, { name: field("name"), setting: field("setting") }));
  return { to: RETURN, shown: { ...outcome, requestHash: request.hash } };
}

/** Takes the answer to the host, unless it has had it: a code that comes twice ends its grant. */
async function returnPage(visit: MemberVisit): Promise<Page> {
  const { t, relay, person } = visit;
  const { url, codeHash, requestHash = "" } = (await shownIn(visit, RETURN)) ?? {};
  const progress = await progressOf(relay, person, requestHash);
  if (progress.step === "connected") return connectedPage(visit, progress.name);
  const isCurrent = codeHash === (progress.step === "approved" ? progress.codeHash : undefined);
  if (!url || !isCurrent) return endPage(visit, t("consent.ended"), t("consent.ended_lead"));
  const title = t(codeHash ? "consent.returning" : "consent.cancelled");
  const link = html`<a class="button primary" href="${url}">${t("consent.go_back")}</a>`;
  return { title, onward: url, body: html`${heading(title)}<p>${link}</p>` };
}

export const consentRoutes: Route[] = [
  view(CONSENT, consentPage),
  { method: "POST", url: CONSENT, form: consentPage, isOwnPage: true, act: answer },
  view(RETURN, returnPage),
];
