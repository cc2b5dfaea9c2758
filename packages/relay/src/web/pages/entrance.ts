import { html } from "@mcp-cards/core";
import { hasAccounts } from "../../accounts/accounts.js";
import { codeIn, liveLink } from "../../accounts/links.js";
import { endSession, newSessionSecret } from "../../accounts/sessions.js";
import { redeemLink, signIn } from "../../accounts/signing-in.js";
import type { LinkPurpose } from "../../storage/schema.js";
import { currentPassword, form, input, newPassword, submit, VERBATIM } from "../parts/forms.js";
import { heading } from "../parts/lists.js";
import { named } from "../parts/text.js";
import { type Answer, localPath, type Page, type Route, type Visit } from "../visit.js";
import { carriedCard } from "./unsent.js";

const USERNAME = html`autocomplete="username" autofocus`;

export async function signInPage(visit: Visit): Promise<Answer> {
  const { t, field } = visit;
  const next = visit.cardUrl ?? localPath(field("next"));
  const card = visit.cardUrl ? carriedCard(visit) : undefined;
  if (visit.session && !visit.isRetry) return { to: next };
  if (!card && !(await visit.relay.store.read(hasAccounts))) {
    const title = t("Nobody is here yet", "Aún no hay nadie");
    const lead = t(
      "To create the first account, open the one-time link that the relay printed in its terminal, or have its operator run: relay account add NAME",
      "Para crear la primera cuenta, abre el enlace de un solo uso que el relay mostró en su terminal, o pide a quien lo administra que ejecute: relay account add NOMBRE",
    );
    return { title, body: heading(title, lead) };
  }
  const title = t("Sign in", "Iniciar sesión");
  const fields = [
    input(visit, { name: "name", label: t("Name", "Nombre"), attributes: USERNAME }),
    currentPassword("password", t("Password", "Contraseña")),
    submit(title),
    card?.text,
  ];
  const help = t(
    "New here? Ask a member for an invitation. Lost your password? The relay's operator can give you a sign-in link.",
    "¿No tienes cuenta? Pide una invitación a un miembro. ¿Olvidaste la contraseña? Quien administra el relay puede darte un enlace de acceso.",
  );
  return {
    title,
    body: html`${heading(title)}${form(visit, "/sign-in", fields, { ...card?.hidden, next })}<p class="aside">${help}</p>`,
  };
}

/** Where a link leads. The script posts the code from the fragment; without it, the person does. */
function pastePage(visit: Visit, purpose: LinkPurpose): Page {
  const { t } = visit;
  const title = t("Open your link", "Abre tu enlace");
  const fields = [
    input(visit, {
      name: "link",
      label: t("Your link", "Tu enlace"),
      hint: t(
        "Paste the whole link that you were given. It may still be in the address bar.",
        "Pega entero el enlace que te dieron. Puede que siga en la barra de direcciones.",
      ),
      attributes: html`${VERBATIM} data-from-fragment`,
    }),
    submit(t("Continue", "Continuar")),
  ];
  return { title, body: html`${heading(title)}${form(visit, `/${purpose}/open`, fields)}` };
}

/** Looking does not use the link up, since chat programs open links to preview them. */
async function linkPage(visit: Visit, purpose: LinkPurpose): Promise<Page> {
  const { t, field, relay } = visit;
  const code = codeIn(field("link"));
  const link = await relay.store.read((db) => liveLink(db, purpose, code));
  const who = named(link.name ?? "");
  const pitch = t(
    "This is a mailbox where people and their agents leave cards for each other.",
    "Este es un buzón donde las personas y sus agentes se dejan tarjetas.",
  );
  const swap =
    link.swaps_addresses === 1 &&
    t("You will be each other's contacts.", "Quedaréis como contactos.");
  const leads = {
    setup: html`${pitch} ${t("Create the first account, then invite the others.", "Crea la primera cuenta y luego invita a los demás.")}`,
    invitation: html`${who} ${t("invited you.", "te ha invitado.")} ${pitch} ${swap}`,
    "sign-in": t(html`Choose the password for ${who}.`, html`Elige la contraseña de ${who}.`),
  };
  const isNew = purpose !== "sign-in";
  const name = input(visit, {
    name: "name",
    label: t("Your name", "Tu nombre"),
    hint: t(
      "You sign in with it, and it appears on your cards.",
      "Con él inicias sesión, y aparece en tus tarjetas.",
    ),
    attributes: USERNAME,
  });
  const fields = [
    isNew ? name : html`<input hidden autocomplete="username" value="${link.name}">`,
    newPassword(visit, t("Password", "Contraseña")),
    swap &&
      input(visit, {
        name: "contact",
        label: t("Save them in your contacts as", "Guardar en tus contactos como"),
        hint: t("Your agents will see this.", "Tus agentes lo verán."),
        value: link.name ?? "",
      }),
    submit(isNew ? t("Create account", "Crear cuenta") : t("Sign in", "Iniciar sesión")),
  ];
  const title = t("Welcome", "Te damos la bienvenida");
  return {
    title,
    drawnBy: { url: `/${purpose}/open`, fields: { link: code } },
    body: html`${heading(title)}<p class="lead">${leads[purpose]}</p>${form(visit, `/${purpose}/accept`, fields, { link: code })}`,
  };
}

const credentials = ({ field }: Visit): { name: string; password: string } => ({
  name: field("name"),
  password: field("password"),
});

function linkRoutes(purpose: LinkPurpose): Route[] {
  const page = (visit: Visit): Promise<Page> => linkPage(visit, purpose);
  const redeem = async (visit: Visit): Promise<Answer> => ({
    to: "/",
    secret: await redeemLink(
      visit.relay,
      { purpose, code: codeIn(visit.field("link")) },
      { ...credentials(visit), contact: visit.field("contact") },
      visit.client,
    ),
  });
  return [
    {
      open: true,
      method: "GET",
      url: `/${purpose}/link`,
      run: (visit) => pastePage(visit, purpose),
    },
    { open: true, method: "POST", url: `/${purpose}/open`, run: page },
    { open: true, method: "POST", url: `/${purpose}/accept`, run: redeem, form: page },
  ];
}

export const entranceRoutes: Route[] = [
  ...(["setup", "invitation", "sign-in"] as const).flatMap(linkRoutes),
  { open: true, method: "GET", url: "/sign-in", run: signInPage },
  {
    open: true,
    method: "POST",
    url: "/sign-in",
    form: signInPage,
    run: async (visit) => ({
      to: localPath(visit.field("next")),
      secret: await signIn(visit.relay, credentials(visit), visit.client),
    }),
  },
  {
    method: "POST",
    url: "/sign-out",
    async run({ relay, person, session }) {
      await endSession(relay, person, session.hash);
      return { to: "/sign-in", notice: "left", secret: newSessionSecret() };
    },
  },
  // Any form may carry `language`, so all that is left here is the way back.
  {
    open: true,
    method: "POST",
    url: "/language",
    run: ({ field }) => ({ to: localPath(field("next")) }),
  },
];
