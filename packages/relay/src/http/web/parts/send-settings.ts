import { type Html, html } from "@mcp-cards/core";
import { SEND_SETTINGS, type SendSetting } from "../../../storage/schema.js";
import type { Visit } from "../visit.js";

export const settingWords = ({
  t,
}: Visit): Record<SendSetting, [name: string, meaning: string]> => ({
  standard: [t("setting.standard"), t("setting.standard_meaning")],
  confirmed: [t("setting.hold_unless_confirmed"), t("setting.confirmed_meaning")],
  web: [t("setting.approve_on_the_web"), t("setting.web_meaning")],
});

export function settingChoice(visit: Visit, chosen: string): Html {
  const words = settingWords(visit);
  return html`<fieldset><legend>${visit.t("setting.when_this_agent_sends")}</legend>${SEND_SETTINGS.map(
    (setting) =>
      html`<label class="choice"><input type="radio" name="setting" value="${setting}" ${
        setting === (chosen || "standard") && html`checked`
      }><span>${words[setting][0]}<small>${words[setting][1]}</small></span></label>`,
  )}</fieldset>`;
}
