import { html } from "@mcp-cards/core";
import { redeemLink } from "../../../accounts/joining.js";
import { refusal } from "../../../errors.js";
import { hasAccounts } from "../../../identity/accounts.js";
import { codeIn, findLink } from "../../../identity/links.js";
import type { LiveLink } from "../../../identity/repository.js";
import { newSessionSecret } from "../../../identity/sessions.js";
import { signIn } from "../../../identity/signing-in.js";
import { canMail } from "../../../notices/smtp.js";
import type { LinkPurpose } from "../../../storage/schema.js";
import {
  button,
  currentPassword,
  form,
  input,
  newPassword,
  submit,
  VERBATIM,
} from "../parts/forms.js";
import { heading } from "../parts/lists.js";
import { named } from "../parts/text.js";
import { localPath } from "../paths.js";
import type { Answer, Page, Redirect, Route, Visit } from "../visit.js";
import { forgotRoutes } from "./forgot.js";
import { carriedCard } from "./unsent.js";

const USERNAME = html`autocomplete="username" autofocus`;

export async function signInPage(visit: Visit): Promise<Answer> {
  const { t, field } = visit;
  const next = visit.cardUrl ?? localPath(field("next"));
  const card = visit.cardUrl ? carriedCard(visit) : undefined;
  if (visit.session && !visit.isRetry) return { to: next };
  if (!card && !(await hasAccounts(visit.relay))) {
    const title = t("sign_in.nobody_is_here_yet");
    const lead = t("sign_in.first_account");
    return { title, body: heading(title, lead) };
  }
  const title = t("sign_in.title");
  const fields = [
    input(visit, { name: "name", label: t("common.name"), attributes: USERNAME }),
    currentPassword("password", t("common.password")),
    submit(title),
    card?.text,
  ];
  // No link leads away from a card that only this page holds.
  const help =
    canMail(visit.relay) && !card
      ? html`<a href="/forgot">${t("forgot.title")}</a> ${t("forgot.new_here")}`
      : t("sign_in.help");
  const hasLeft = ["left", "deleted"].includes(field("done"));
  return {
    title,
    body: html`${heading(title)}${form(visit, "/sign-in", fields, { ...card?.hidden, next })}<p class="aside" ${hasLeft && html`data-signed-out`}>${help}</p>`,
  };
}

/** A one-time link's page. The script posts the URL's fragment, or else the person pastes it. */
function pastePage(visit: Visit, purpose: LinkPurpose): Page {
  const { t } = visit;
  const title = t("sign_in.open_your_link");
  const fields = [
    input(visit, {
      name: "link",
      label: t("sign_in.your_link"),
      hint: t("sign_in.link_hint"),
      attributes: html`${VERBATIM} data-from-fragment`,
    }),
    submit(t("common.continue")),
  ];
  return { title, body: html`${heading(title)}${form(visit, `/${purpose}/open`, fields)}` };
}

/** Whether the link would sign this browser out of its account, and nobody has agreed to that. */
const mustAsk = ({ session, field }: Visit, purpose: LinkPurpose, link: LiveLink): boolean =>
  session !== undefined &&
  field("switch") !== session.person.accountId &&
  !(purpose === "sign-in" && link.account_id === session.person.accountId);

function switchPage(visit: Visit, purpose: LinkPurpose, code: string): Page {
  const { t, session } = visit;
  const url = `/${purpose}/open`;
  const name = named(session?.name ?? "");
  const title = t("sign_in.switch_title");
  const go = button(visit, url, t("sign_in.switch"), "", {
    link: code,
    switch: session?.person.accountId ?? "",
  });
  const body = html`${heading(title)}<p class="lead">${t("sign_in.switch_lead", name)}</p>
<div class="actions"><a class="button primary" href="/">${t("sign_in.stay_signed_in")}</a>${go}</div>`;
  return { title, drawnBy: { url, fields: { link: code } }, body };
}

/** Looking does not use the link up, since chat programs open links to preview them. */
async function linkPage(visit: Visit, purpose: LinkPurpose): Promise<Page> {
  const { t, field, relay } = visit;
  const code = codeIn(field("link"));
  const link = await findLink(relay, purpose, code);
  if (mustAsk(visit, purpose, link)) return switchPage(visit, purpose, code);
  const carried = { link: code, switch: field("switch") };
  const who = named(link.name ?? "");
  const pitch = t("sign_in.pitch");
  const swap = link.swaps_addresses === 1 && t("sign_in.will_swap");
  const leads = {
    setup: html`${pitch} ${t("sign_in.setup_lead")}`,
    invitation: html`${who} ${t("sign_in.invited_you")} ${pitch} ${swap}`,
    "sign-in": t("sign_in.choose_password", who),
  };
  const isNew = purpose !== "sign-in";
  const name = input(visit, {
    name: "name",
    label: t("sign_in.your_name"),
    hint: t("sign_in.name_hint"),
    attributes: USERNAME,
  });
  const fields = [
    isNew ? name : html`<input hidden autocomplete="username" value="${link.name}">`,
    newPassword(visit, t("common.password")),
    swap &&
      input(visit, {
        name: "contact",
        label: t("sign_in.contact_label"),
        hint: t("sign_in.contact_hint"),
        value: link.name ?? "",
      }),
    submit(isNew ? t("sign_in.create_account") : t("sign_in.title")),
  ];
  const title = t("sign_in.welcome");
  return {
    title,
    drawnBy: { url: `/${purpose}/open`, fields: carried },
    body: html`${heading(title)}<p class="lead">${leads[purpose]}</p>${form(visit, `/${purpose}/accept`, fields, carried)}`,
  };
}

const credentials = ({ field }: Visit): { name: string; password: string } => ({
  name: field("name"),
  password: field("password"),
});

function linkRoutes(purpose: LinkPurpose): Route[] {
  const page = (visit: Visit): Promise<Page> => linkPage(visit, purpose);
  async function redeem(visit: Visit): Promise<Redirect> {
    const { relay, field, client } = visit;
    const code = codeIn(field("link"));
    const link = await findLink(relay, purpose, code);
    if (mustAsk(visit, purpose, link)) throw refusal("signed_in_as_another");
    const secret = await redeemLink(
      relay,
      { purpose, code },
      { ...credentials(visit), contact: field("contact") },
      client,
    );
    return { to: "/", secret };
  }
  return [
    {
      open: true,
      method: "GET",
      url: `/${purpose}/link`,
      run: (visit) => pastePage(visit, purpose),
    },
    { open: true, method: "POST", url: `/${purpose}/open`, run: page },
    { open: true, method: "POST", url: `/${purpose}/accept`, act: redeem, form: page },
  ];
}

export const signInRoutes: Route[] = [
  ...(["setup", "invitation", "sign-in"] as const).flatMap(linkRoutes),
  ...forgotRoutes,
  { open: true, method: "GET", url: "/sign-in", run: signInPage },
  {
    open: true,
    method: "POST",
    url: "/sign-in",
    form: signInPage,
    act: async (visit) => ({
      to: localPath(visit.field("next")),
      secret: await signIn(visit.relay, credentials(visit), visit.client),
    }),
  },
  {
    method: "POST",
    url: "/sign-out",
    act: async () => ({ to: "/sign-in", notice: "left", secret: newSessionSecret() }),
  },
  // Any form may carry `language`, so all that is left here is the way back.
  {
    open: true,
    method: "POST",
    url: "/language",
    run: ({ field }) => ({ to: localPath(field("next")) }),
  },
];
