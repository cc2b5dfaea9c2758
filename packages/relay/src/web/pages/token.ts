import { html } from "@mcp-cards/core";
import { Name } from "@mcp-cards/mailbox-protocol";
import { addressGiven } from "../../accounts/addresses.js";
import { mintAgentToken } from "../../accounts/agent-tokens.js";
import { parse } from "../../errors.js";
import { copyable, form, input, submit, VERBATIM } from "../parts/forms.js";
import { heading } from "../parts/lists.js";
import { settingChoice } from "../parts/send-settings.js";
import { placeholderNote, shellTabs } from "../parts/shell-tabs.js";
import { hostEntry, type Setup, setupCommand } from "../setup/commands.js";
import { agentProgram } from "../setup/program.js";
import { action, type MemberVisit, type Page, type Route, view } from "../visit.js";

function tokenPage(visit: MemberVisit): Page {
  const { t, field } = visit;
  const fields = [
    input(visit, {
      name: "name",
      label: t("Name of the machine", "Nombre del equipo"),
      attributes: html`autocomplete="off"`,
    }),
    settingChoice(visit, field("setting")),
    html`<details ${(field("contact") || field("address")) && html`open`}><summary>${t(
      "Add someone's address, for this machine only",
      "Añadir la dirección de alguien, solo para este equipo",
    )}</summary><div class="pair">${[
      input(visit, { name: "contact", label: t("Their name", "Su nombre"), optional: true }),
      input(visit, {
        name: "address",
        label: t("Their address", "Su dirección"),
        optional: true,
        attributes: VERBATIM,
      }),
    ]}</div></details>`,
    submit(t("Create token", "Crear token")),
  ];
  const title = t("Create an agent token", "Crear un token de agente");
  const lead = t(
    "You get a ready-made set-up command. Pairing is safer where you can use it, since nobody sees the token.",
    "Recibirás una orden de instalación lista para usar. Vincular es más seguro cuando es posible, porque nadie ve el token.",
  );
  return {
    title,
    section: "/agents",
    body: html`${heading(title, lead)}${form(visit, "/token", fields)}`,
  };
}

async function contactIn({ relay, field }: MemberVisit): Promise<Setup["contact"]> {
  const address = field("address").trim();
  if (!address && !field("contact").trim()) return undefined;
  await relay.store.read((db) => addressGiven(db, address));
  return { name: parse(Name, field("contact"), "contact"), address };
}

async function mint(visit: MemberVisit): Promise<Page> {
  const { t, relay, person, field } = visit;
  const { origin } = relay;
  const contact = await contactIn(visit);
  const { token } = await mintAgentToken(relay, person, field("name"), field("setting"));
  const setup = { origin, token, contact, program: agentProgram(relay).words };
  const remove = html`<code>claude mcp remove agent-card -s user</code>`;
  const title = t("Set up your agent", "Configura tu agente");
  const lead = t(
    "Run this to add the mailbox to Claude Code, or copy the entry for another host. The token is shown only now. Never share it.",
    "Ejecuta esto para añadir el buzón a Claude Code, o copia la entrada para otra aplicación. El token solo se muestra ahora. No lo compartas nunca.",
  );
  const body = html`${heading(title, lead)}
    ${shellTabs(visit, "setup", (shell) => setupCommand(shell, setup), hostEntry(setup.program, setup))}${placeholderNote(visit)}
    <p class="note warn">${t(
      html`The token will then sit in your shell's history and in the host's settings. If either leaks, run ${remove}, then revoke the token under Agents. Removing alone does not stop it working.`,
      html`El token quedará en el historial de tu terminal y en los ajustes de la aplicación. Si alguno se filtra, ejecuta ${remove} y después revoca el token en Agentes. Quitarlo no basta para que deje de funcionar.`,
    )}</p>
    <h2>${t("The token alone", "Solo el token")}</h2>${copyable(visit, token)}
    <p class="aside">${t(
      html`With nothing installed, a host can connect to <code>${origin}/mcp</code> with it as a bearer token.`,
      html`Sin instalar nada, una aplicación puede conectarse a <code>${origin}/mcp</code> usándolo como token bearer.`,
    )}</p><p><a class="button" href="/agents">${t("Done", "Listo")}</a></p>`;
  return { title, section: "/agents", body };
}

export const tokenRoutes: Route[] = [view("/token", tokenPage), action("/token", tokenPage, mint)];
