import { type Html, type HtmlValue, html } from "@mcp-cards/core";
import { SHELLS, type Shell } from "../setup/commands.js";
import { agentProgram } from "../setup/program.js";
import type { Visit } from "../visit.js";
import { copyable } from "./forms.js";

/** One command for each shell, and perhaps an `entry` for other hosts. Radio buttons need no script. */
export function shellTabs(
  visit: Visit,
  name: string,
  command: (shell: Shell) => string,
  entry?: string,
): Html {
  const { t, client } = visit;
  const usual = client.description.includes("Windows") ? "powershell" : "bash";
  const panels = (Object.keys(SHELLS) as Shell[]).map((shell): [string, string, string] => [
    shell,
    SHELLS[shell],
    command(shell),
  ]);
  if (entry) panels.push(["json", t("setup.other_hosts"), entry]);
  return html`<div class="shells" role="group" aria-label="${t("setup.shell")}">${panels.map(
    ([key, label, text]) =>
      html`<input type="radio" class="unseen" name="${name}" id="${name}-${key}" ${key === usual && html`checked`}><label for="${name}-${key}">${label}</label>${copyable(visit, text)}`,
  )}</div>`;
}

export const placeholderNote = ({ t, relay }: Visit): HtmlValue =>
  agentProgram(relay).isPlaceholder && html`<p class="aside">${t("setup.placeholder")}</p>`;
