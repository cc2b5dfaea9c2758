import { type Html, html } from "@mcp-cards/core";
import { confirmPassword } from "../../../identity/signing-in.js";
import {
  type Locale,
  listChannels,
  ownChannel,
  removeChannel,
  setChoices,
  testChannel,
} from "../../../notices/channels.js";
import type { Outcome } from "../../../notices/delivery.js";
import {
  emailIn,
  proposeAddress,
  requireMail,
  resendCode,
  verifyAddress,
} from "../../../notices/email-address.js";
import { addBrowser, addWebhook } from "../../../notices/endpoints.js";
import { pushKey } from "../../../notices/push.js";
import type { Channel } from "../../../notices/repository.js";
import { isVerified } from "../../../notices/schedule.js";
import { noLongerShown, shownIn } from "../once.js";
import { copyable } from "../parts/forms.js";
import { heading, items } from "../parts/lists.js";
import { named } from "../parts/text.js";
import { action, type MemberVisit, type Page, type Redirect, type Route, view } from "../visit.js";
import { channelItem } from "./notices-channel.js";
import { emailForm, pushForm, webhookForm } from "./notices-forms.js";

const PATH = "/notices";

async function noticesPage(visit: MemberVisit): Promise<Page> {
  const { t, relay, person, session } = visit;
  const channels = await listChannels(relay, person);
  const made = await shownIn(visit, PATH);
  const fresh = channels.find(({ id }) => id === made?.id);
  const isPushOn = channels.some(({ session_hash }) => session_hash === session.hash);
  const hasAddress = channels.some((one) => one.kind === "email" && isVerified(one));
  const rows = channels.map((channel) => channelItem(visit, channel));
  const title = t("notices.title");
  const body = html`${[
    heading(title, t("notices.lead")),
    fresh ? signingSecret(visit, fresh) : noLongerShown(visit),
    items(t("notices.your_channels"), rows),
    pushForm(visit, (await pushKey(relay)).public_key, isPushOn),
    emailForm(visit, hasAddress),
    webhookForm(visit),
  ]}`;
  return { title, section: PATH, body };
}

const signingSecret = (visit: MemberVisit, { label, secret }: Channel): Html =>
  html`<section class="once"><h2>${visit.t("notices.secret_for")} ${named(label)}</h2>
    <p>${visit.t("notices.secret_lead")}</p>${copyable(visit, secret ?? "")}</section>`;

const localeOf = ({ language, field }: MemberVisit): Locale => ({
  language,
  timeZone: field("zone"),
});

const afterCode = (failure: Outcome): Redirect => ({
  to: PATH,
  notice: failure ? "send_failed" : "code_mailed",
});

async function test({ relay, person, id }: MemberVisit): Promise<Redirect> {
  const channel = await relay.store.read((db) => ownChannel(db, person, id));
  if (!isVerified(channel)) return afterCode(await resendCode(relay, person, channel));
  const failure = await testChannel(relay, person, channel);
  if (failure?.reason === "gone" && channel.kind === "push")
    return { to: PATH, notice: "push_expired" };
  return { to: PATH, notice: failure ? "send_failed" : "tested" };
}

const ACTIONS: Record<string, (visit: MemberVisit) => Promise<Redirect>> = {
  async push(visit) {
    const { relay, person, field, client } = visit;
    const given = { subscription: field("subscription"), label: client.description };
    await addBrowser(relay, person, localeOf(visit), given);
    return { to: PATH, notice: "channel_added" };
  },
  async webhook(visit) {
    const { relay, person, field } = visit;
    const given = { kind: field("kind"), url: field("url"), token: field("token") };
    const { id, kind } = await addWebhook(relay, person, localeOf(visit), given);
    return kind === "webhook" ? { to: PATH, shown: { id } } : { to: PATH, notice: "channel_added" };
  },
  async email(visit) {
    const { relay, session, field, client } = visit;
    requireMail(relay);
    const address = emailIn(field("email"));
    const person = await confirmPassword(relay, session, field("confirmation"), client);
    return afterCode(await proposeAddress(relay, person, localeOf(visit), address));
  },
  async confirm({ relay, person, field }) {
    await verifyAddress(relay, person, field("code"));
    return { to: PATH, notice: "email_verified" };
  },
  async ":id/choices"(visit) {
    const { relay, person, id, fieldNames } = visit;
    await setChoices(relay, person, id, fieldNames, localeOf(visit));
    return { to: PATH, notice: "saved" };
  },
  ":id/test": test,
  async ":id/remove"({ relay, person, id }) {
    await removeChannel(relay, person, id);
    return { to: PATH, notice: "channel_removed" };
  },
};

export const noticeRoutes: Route[] = [
  view(PATH, noticesPage),
  ...Object.entries(ACTIONS).map(([path, act]) => action(`${PATH}/${path}`, noticesPage, act)),
];
