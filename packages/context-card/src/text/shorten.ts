import { cutText } from "@mcp-cards/core";

export const shorten = (text: string, maxLength: number): string =>
  text.length > maxLength ? `${cutText(text, maxLength)}…` : text;
