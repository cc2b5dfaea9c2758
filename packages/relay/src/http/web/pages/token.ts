import { html } from "@mcp-cards/core";
import { Name } from "@mcp-cards/mailbox-protocol";
import { parse } from "../../../errors.js";
import { listAgentTokens, mintAgentToken } from "../../../identity/grants.js";
import { checkTarget } from "../../../mail/routing.js";
import { noLongerShown, shownIn } from "../once.js";
import { copyable, form, input, submit, VERBATIM } from "../parts/forms.js";
import { heading } from "../parts/lists.js";
import { settingChoice } from "../parts/send-settings.js";
import { placeholderNote, shellTabs } from "../parts/shell-tabs.js";
import { hostEntry, setupCommand } from "../setup/commands.js";
import { agentProgram } from "../setup/program.js";
import { action, type MemberVisit, type Page, type Redirect, type Route, view } from "../visit.js";

async function tokenPage(visit: MemberVisit): Promise<Page> {
  const { t, field, relay, person } = visit;
  const made = await shownIn(visit, "/token");
  if (
    made &&
    (await listAgentTokens(relay, person)).some(
      ({ id, revoked_at }) => id === made.id && !revoked_at,
    )
  )
    return setupPage(visit, made);
  const fields = [
    input(visit, {
      name: "name",
      label: t("common.name_of_the_machine"),
      attributes: html`autocomplete="off"`,
    }),
    settingChoice(visit, field("setting")),
    html`<details ${(field("contact") || field("address")) && html`open`}><summary>${t("token.add_contact")}</summary><div class="pair">${[
      input(visit, { name: "contact", label: t("token.their_name"), optional: true }),
      input(visit, {
        name: "address",
        label: t("common.their_address"),
        optional: true,
        attributes: VERBATIM,
      }),
    ]}</div></details>`,
    submit(t("token.create_token")),
  ];
  const title = t("token.create_an_agent_token");
  const lead = t("token.lead");
  return {
    title,
    section: "/agents",
    body: html`${heading(title, lead)}${noLongerShown(visit)}${form(visit, "/token", fields)}`,
  };
}

async function mint({ relay, person, field }: MemberVisit): Promise<Redirect> {
  const address = field("address").trim();
  const hasContact = address !== "" || field("contact").trim() !== "";
  if (hasContact) await checkTarget(relay, person, { address });
  const name = hasContact ? parse(Name, field("contact"), "contact") : "";
  const minted = await mintAgentToken(relay, person, field("name"), field("setting"));
  return { to: "/token", shown: { ...minted, name, address } };
}

function setupPage(
  visit: MemberVisit,
  { token = "", name, address = "" }: Record<string, string>,
): Page {
  const { t, relay } = visit;
  const { origin } = relay;
  const contact = name ? { name, address } : undefined;
  const setup = { origin, token, contact, program: agentProgram(relay).words };
  const remove = html`<code>claude mcp remove agent-card -s user</code>`;
  const title = t("token.set_up_your_agent");
  const lead = t("token.setup_lead");
  const body = html`${heading(title, lead)}
    ${shellTabs(visit, "setup", (shell) => setupCommand(shell, setup), hostEntry(setup.program, setup))}${placeholderNote(visit)}
    <p class="note warn">${t("token.leak_note", remove)}</p>
    <h2>${t("token.the_token_alone")}</h2>${copyable(visit, token)}
    <p class="aside">${t("token.remote_note", origin)}</p><p><a class="button" href="/agents">${t("common.done")}</a></p>`;
  return { title, section: "/agents", body };
}

export const tokenRoutes: Route[] = [view("/token", tokenPage), action("/token", tokenPage, mint)];
