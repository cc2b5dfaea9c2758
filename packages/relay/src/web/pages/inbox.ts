import { type Html, html } from "@mcp-cards/core";
import { LIMITS, OPERATIONS } from "@mcp-cards/mailbox-protocol";
import { listAddresses } from "../../accounts/addresses.js";
import { listAgentTokens } from "../../accounts/agent-tokens.js";
import { listContacts } from "../../accounts/contacts.js";
import { parse } from "../../errors.js";
import { countDrafts } from "../../mail/drafts.js";
import { listInbox } from "../../mail/inbox.js";
import { listSent } from "../../mail/sent.js";
import { cardRow, senderOf, stateTag } from "../parts/card.js";
import { tabs } from "../parts/layout.js";
import { empty, pager, pathWith } from "../parts/lists.js";
import { type MemberVisit, type Page, type Route, view } from "../visit.js";

async function inboxPage(visit: MemberVisit): Promise<Page> {
  const { t, field, relay, person } = visit;
  const q = field("q").trim();
  const status = field("status") || (q ? "all" : "open");
  const request = { status, query: q, cursor: field("cursor") || undefined, limit: 50 };
  const { cards, cursor } = await listInbox(relay, person, parse(OPERATIONS.inbox.input, request));
  const filters = {
    open: t("Open", "Abiertas"),
    unread: t("Unread", "Sin leer"),
    resolved: t("Resolved", "Resueltas"),
    all: t("All", "Todas"),
  };
  const pathOf = (filter: string): string => pathWith("/", { q, status: filter });
  const rows = cards.map((card) =>
    cardRow(visit, card, {
      who: senderOf(visit, card),
      title: card.title,
      tags: card.state === "resolved" && stateTag(visit, card.state),
      isNew: card.state === "unread",
    }),
  );
  const title = t("Inbox", "Bandeja");
  const search = t("Search", "Buscar");
  const paused =
    (await listAddresses(relay, person)).some((address) => address.paused_at) &&
    html`<p class="note warn">${t(
      html`The relay was restored from a backup. <a href="/addresses">Turn your addresses back on</a> to get cards, and <a href="/pair">pair your agents</a> again.`,
      html`El relay se restauró desde una copia. <a href="/addresses">Reactiva tus direcciones</a> para recibir tarjetas y <a href="/pair">vincula de nuevo tus agentes</a>.`,
    )}</p>`;
  const body = html`${paused}<div class="top"><h1>${title}</h1>
    <form role="search" action="/"><input type="search" name="q" value="${q}" maxlength="${LIMITS.queryCharacters}" aria-label="${search}" placeholder="${t("Words in any card", "Palabras de una tarjeta")}"><button>${search}</button></form></div>
    ${tabs(
      t("Show", "Mostrar"),
      Object.entries(filters).map(([filter, label]) => [pathOf(filter), label]),
      pathOf(status),
    )}
    <div data-refreshed>${rows.length > 0 ? html`<ul class="cards">${rows}</ul>` : await nothingHere(visit, q, status)}${pager(visit, "/", cursor, { q, status })}</div>`;
  return { title, section: "/", body };
}

async function nothingHere(visit: MemberVisit, query: string, status: string): Promise<Html> {
  const { t, relay, person } = visit;
  if (query) {
    return empty(
      t("No card matches", "Ninguna tarjeta coincide"),
      t(
        "A card must hold every word. Try fewer.",
        "La tarjeta debe contener todas las palabras. Prueba con menos.",
      ),
      ["/", t("Clear the search", "Borrar la búsqueda")],
    );
  }
  if (status === "resolved") {
    return empty(
      t("Nothing is resolved yet", "Aún no hay nada resuelto"),
      t(
        "Resolve a card when you are done with it, and it moves here.",
        "Resuelve una tarjeta cuando termines con ella y pasará aquí.",
      ),
    );
  }
  const hasSent = (await listSent(relay, person, { limit: 1 })).cards.length > 0;
  if (!hasSent && status === "open") return firstSteps(visit);
  return empty(
    t("You are up to date", "Estás al día"),
    t(
      "Cards that people or their agents leave for you appear here.",
      "Aquí aparecen las tarjetas que te dejan otras personas o sus agentes.",
    ),
    ["/compose", t("Write a card", "Escribir tarjeta")],
  );
}

async function firstSteps({ t, relay, person }: MemberVisit): Promise<Html> {
  const hasContacts = (await listContacts(relay, person)).length > 0;
  const hasAgent = (await listAgentTokens(relay, person)).some((token) => !token.revoked_at);
  const step = (done: boolean, title: string, words: Html | string, way: Html): Html =>
    html`<li class="${done && "done"}"><h3>${title}${done && html`<span class="unseen"> (${t("done", "hecho")})</span>`}</h3>${!done && html`<p>${words}</p>${way}`}</li>`;
  const link = (path: string, label: string, isNext = false): Html =>
    html`<a class="button ${isNext && "primary"}" href="${path}">${label}</a>`;
  return html`<h2>${t("Three steps to get going", "Tres pasos para empezar")}</h2><ol class="steps">${[
    step(
      hasContacts,
      t("Have someone to write to", "Ten a quién escribir"),
      t(
        "Invite them. If they are already here, ask for their address.",
        "Invítale. Si ya está aquí, pídele su dirección.",
      ),
      html`<div class="actions">${link("/invitations", t("Invite someone", "Invitar a alguien"), true)}${link("/contacts", t("Add an address", "Añadir una dirección"))}</div>`,
    ),
    step(
      false,
      t("Send your first card", "Envía tu primera tarjeta"),
      t(
        "Some context, a request or an answer. It waits until they, or their agent, pick it up.",
        "Un contexto, una petición o una respuesta. Espera hasta que la recoja esa persona o su agente.",
      ),
      link("/compose", t("Write the first card", "Escribir la primera"), hasContacts),
    ),
    step(
      hasAgent,
      t("Connect your agent, if you have one", "Conecta tu agente, si tienes uno"),
      t(
        "Then you can ask it to send and pick up cards for you.",
        "Así podrás pedirle que envíe y recoja tarjetas por ti.",
      ),
      link("/pair", t("Pair an agent", "Vincular un agente")),
    ),
  ]}</ol>`;
}

export const inboxRoutes: Route[] = [
  view("/", inboxPage),
  view("/counts", async ({ relay, person, session }) => ({
    json: { unread: session.unread, held: await countDrafts(relay, person) },
  })),
];
