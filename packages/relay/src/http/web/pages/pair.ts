import { setTimeout as sleep } from "node:timers/promises";
import { html } from "@mcp-cards/core";
import {
  approvePairing,
  cancelPairing,
  findPairing,
  pairingProgress,
} from "../../../identity/pairings.js";
import { form, inlineForm, input, submit } from "../parts/forms.js";
import { heading } from "../parts/lists.js";
import { settingChoice } from "../parts/send-settings.js";
import { placeholderNote, shellTabs } from "../parts/shell-tabs.js";
import { named } from "../parts/text.js";
import { pathWith } from "../paths.js";
import { ADD_TO_CLAUDE, commandLine, hostEntry } from "../setup/commands.js";
import { agentProgram } from "../setup/program.js";
import { action, type MemberVisit, type Page, type Route, repeatable, view } from "../visit.js";

const LOOKS = 20;
const LOOK_EVERY_MS = 100;

function pairPage(visit: MemberVisit): Page {
  const { t, relay } = visit;
  const { words } = agentProgram(relay);
  const login = [
    ...words,
    "login",
    relay.origin,
    ...(relay.origin.startsWith("http:") ? ["--allow-http"] : []),
  ];
  // The code is always typed: a link that carried one could come from a stranger's machine.
  const code = input(visit, {
    name: "code",
    label: t("pair.code"),
    attributes: html`class="code" autocomplete="off" autocapitalize="characters" spellcheck="false" placeholder="XXXX-XXXX"`,
  });
  const title = t("common.pair_an_agent");
  const lead = t("pair.lead");
  const body = html`${heading(title, lead)}<ol class="steps">
    <li><h2>${t("pair.step_run")}</h2>
    ${shellTabs(visit, "login", (shell) => commandLine(shell, login))}${placeholderNote(visit)}</li>
    <li><h2>${t("pair.step_code")}</h2>
    ${inlineForm(visit, "/pair", [code, submit(t("common.continue"))])}</li></ol>`;
  return { title, section: "/agents", body };
}

/** The machine polls every second, so one that still runs is nearly always paired within this. */
async function progressSoon({
  relay,
  person,
  field,
}: MemberVisit): Promise<"waiting" | "paired" | "ended"> {
  for (let looks = 0; ; looks++) {
    const progress = await pairingProgress(relay, person, field("machine"));
    if (progress !== "waiting" || looks === LOOKS) return progress;
    await sleep(LOOK_EVERY_MS);
  }
}

function unpairedPage({ t, field }: MemberVisit, progress: "waiting" | "ended"): Page {
  const title = t(`pair.${progress}_title`);
  const look =
    progress === "waiting" &&
    html`<a class="button primary" data-waiting href="${pathWith("/paired", { machine: field("machine") })}">${t("pair.look_again")}</a>`;
  const body = html`${heading(title, t(`pair.${progress}_lead`))}<div class="actions">${look}<a class="button" href="/pair">${t("pair.start_again")}</a></div>`;
  return { title, section: "/agents", body };
}

async function pairedPage(visit: MemberVisit): Promise<Page> {
  const { t, relay } = visit;
  const progress = visit.field("machine") ? await progressSoon(visit) : undefined;
  if (progress && progress !== "paired") return unpairedPage(visit, progress);
  const { words } = agentProgram(relay);
  const add = [...ADD_TO_CLAUDE, "--", ...words];
  const title = t("pair.add_title");
  const lead = t("pair.add_lead");
  const body = html`${heading(title, lead)}
    ${shellTabs(visit, "add", (shell) => commandLine(shell, add), hostEntry(words))}${placeholderNote(visit)}
    <p>${t("pair.then_ask")}</p>
    <p><a class="button" href="/agents">${t("common.done")}</a></p>`;
  return { title, section: "/agents", notice: progress, body };
}

async function confirmPage(visit: MemberVisit): Promise<Page> {
  const { t, relay, person, field } = visit;
  const { name, client } = await findPairing(relay, person, field("code"));
  const fields = [
    input(visit, {
      name: "name",
      label: t("common.name_of_the_machine"),
      value: name,
    }),
    settingChoice(visit, field("setting")),
    html`<div class="actions">${submit(t("pair.pair_this_machine"))}<button formaction="/pair/cancel" formnovalidate>${t("pair.cancel")}</button></div>`,
  ];
  const title = t("pair.is_this_your_machine");
  const body = html`${heading(title)}<p class="note warn">${t("pair.warning", named(name), client)}</p>${form(visit, "/pair/approve", fields, { code: field("code") })}`;
  return {
    title,
    section: "/agents",
    drawnBy: { url: "/pair", fields: { code: field("code") } },
    body,
  };
}

export const pairRoutes: Route[] = [
  view("/pair", pairPage),
  view("/paired", pairedPage),
  repeatable("/pair", pairPage, confirmPage),
  action("/pair/approve", confirmPage, async ({ relay, person, field }) => {
    const machine = await approvePairing(relay, person, {
      code: field("code"),
      name: field("name"),
      setting: field("setting"),
    });
    return { to: pathWith("/paired", { machine }) };
  }),
  action("/pair/cancel", pairPage, async ({ relay, person, field }) => {
    await cancelPairing(relay, person, field("code"));
    return { to: "/agents", notice: "cancelled" };
  }),
];
