import { type Html, html } from "@mcp-cards/core";
import { SEND_SETTINGS, type SendSetting } from "../../storage/schema.js";
import type { Visit } from "../visit.js";

export const settingWords = ({
  t,
}: Visit): Record<SendSetting, [name: string, meaning: string]> => ({
  standard: [
    t("Standard", "Normal"),
    t(
      "Your host asks you before each send. If it cannot, cards go out until the agent has read someone else's text; then they are held here.",
      "Tu aplicación te pregunta antes de cada envío. Si no puede, las tarjetas salen hasta que el agente lee texto ajeno; después se retienen aquí.",
    ),
  ],
  confirmed: [
    t("Hold unless confirmed", "Retener si no confirmo"),
    t(
      "A card that you did not confirm in your host is held here.",
      "Toda tarjeta que no confirmes en tu aplicación se retiene aquí.",
    ),
  ],
  web: [
    t("Approve on the web", "Aprobar en la web"),
    t(
      "Every card is held here, whatever the host claims.",
      "Todas las tarjetas se retienen aquí, diga lo que diga la aplicación.",
    ),
  ],
});

export function settingChoice(visit: Visit, chosen: string): Html {
  const words = settingWords(visit);
  return html`<fieldset><legend>${visit.t("When this agent sends", "Cuando este agente envía")}</legend>${SEND_SETTINGS.map(
    (setting) =>
      html`<label class="choice"><input type="radio" name="setting" value="${setting}" ${
        setting === (chosen || "standard") && html`checked`
      }><span>${words[setting][0]}<small>${words[setting][1]}</small></span></label>`,
  )}</fieldset>`;
}
