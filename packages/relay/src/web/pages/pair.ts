import { html } from "@mcp-cards/core";
import { approvePairing, findPairing } from "../../accounts/pairings.js";
import { form, inlineForm, input, submit } from "../parts/forms.js";
import { heading } from "../parts/lists.js";
import { settingChoice } from "../parts/send-settings.js";
import { placeholderNote, shellTabs } from "../parts/shell-tabs.js";
import { named } from "../parts/text.js";
import { ADD_TO_CLAUDE, commandLine, hostEntry } from "../setup/commands.js";
import { agentProgram } from "../setup/program.js";
import { action, type MemberVisit, type Page, type Route, view } from "../visit.js";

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
    label: t("Code", "Código"),
    attributes: html`class="code" autocomplete="off" autocapitalize="characters" spellcheck="false" placeholder="XXXX-XXXX"`,
  });
  const title = t("Pair an agent", "Vincular un agente");
  const lead = t(
    "The token goes straight into a private file, and never into your shell's history.",
    "El token va directo a un archivo privado, y nunca al historial de tu terminal.",
  );
  const body = html`${heading(title, lead)}<ol class="steps">
    <li><h2>${t("Run this on the agent's machine", "Ejecuta esto en el equipo del agente")}</h2>
    ${shellTabs(visit, "login", (shell) => commandLine(shell, login))}${placeholderNote(visit)}</li>
    <li><h2>${t("Enter the code that it shows", "Escribe el código que muestra")}</h2>
    ${inlineForm(visit, "/pair", [code, submit(t("Continue", "Continuar"))])}</li></ol>`;
  return { title, section: "/agents", body };
}

function pairedPage(visit: MemberVisit): Page {
  const { t, relay } = visit;
  const { words } = agentProgram(relay);
  const add = [...ADD_TO_CLAUDE, "--", ...words];
  const title = t("Add it to your host", "Añádelo a tu aplicación");
  const lead = t(
    "One last step: run this to add the mailbox to Claude Code, or copy the entry for another host. It holds no secret.",
    "Un último paso: ejecuta esto para añadir el buzón a Claude Code, o copia la entrada para otra aplicación. No contiene ningún secreto.",
  );
  const body = html`${heading(title, lead)}
    ${shellTabs(visit, "add", (shell) => commandLine(shell, add), hostEntry(words))}${placeholderNote(visit)}
    <p>${t("Then ask your agent: “Is there anything in my inbox?”", "Después pregunta a tu agente: «¿Hay algo en mi bandeja?»")}</p>
    <p><a class="button" href="/agents">${t("Done", "Listo")}</a></p>`;
  return { title, section: "/agents", body };
}

async function confirmPage(visit: MemberVisit): Promise<Page> {
  const { t, relay, person, field } = visit;
  const { name, client } = await findPairing(relay, person, field("code"));
  const fields = [
    input(visit, {
      name: "name",
      label: t("Name of the machine", "Nombre del equipo"),
      value: name,
    }),
    settingChoice(visit, field("setting")),
    html`<div class="actions">${submit(t("Pair this machine", "Vincular este equipo"))}<a class="button" href="/agents">${t("Cancel", "Cancelar")}</a></div>`,
  ];
  const title = t("Is this your machine?", "¿Es tu equipo?");
  const body = html`${heading(title)}<p class="note warn">${t(
    html`<strong>${named(name)}</strong>, at ${client}, asks to read your inbox and send as you. Go on only if you ran the command yourself. If someone gave you this code, cancel.`,
    html`<strong>${named(name)}</strong>, desde ${client}, pide leer tu bandeja y enviar en tu nombre. Sigue solo si ejecutaste tú la orden. Si alguien te dio este código, cancela.`,
  )}</p>${form(visit, "/pair/approve", fields, { code: field("code") })}`;
  return { title, section: "/agents", body };
}

export const pairRoutes: Route[] = [
  view("/pair", pairPage),
  view("/paired", pairedPage),
  action("/pair", pairPage, confirmPage),
  action("/pair/approve", confirmPage, async ({ relay, person, field }) => {
    await approvePairing(relay, person, {
      code: field("code"),
      name: field("name"),
      setting: field("setting"),
    });
    return { to: "/paired", notice: "paired" };
  }),
];
