import { defineSetting, UsageError } from "@mcp-cards/core";

export const tokenSetting = defineSetting({
  variable: "MCP_CARDS_TOKEN",
  description: "The bearer token of `serve --http`.",
  schema: {
    expected: "a token",
    parse(text, name) {
      if (/^[!-~]{16,}$/.test(text)) return text;
      throw new UsageError({
        code: "token_needed",
        message: `${name} is too short, or is not plain ASCII.`,
        next: "Set it to a secret of 16 or more characters, or remove it to have one made.",
      });
    },
  },
  defaultDescription: "a new one, printed at each start",
  secret: true,
});
