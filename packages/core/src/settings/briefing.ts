import { defineSetting } from "./setting.js";

export const briefingSetting = defineSetting({
  variable: "MCP_CARDS_BRIEFING",
  description: '"instructions" adds the briefing to the instructions, and "off" stops the hook.',
});
