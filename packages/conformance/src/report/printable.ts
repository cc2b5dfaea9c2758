import { cutText, revealInvisible } from "@mcp-cards/core";
import { SECRET_FORMS } from "../rules/toolkit/secrets.js";

const HIDDEN = "[hidden]";
const MIN_SECRET_LENGTH = 4;
const MAX_QUOTE = 120;
const MAX_MESSAGE = 600;

// A server may echo a header whole, without its scheme, decoded, or escaped.
function encodingsOf(value: string): string[] {
  const token = value.replace(/^[a-z]+ +/i, "");
  const login = /^basic /i.test(value) ? Buffer.from(token, "base64").toString() : "";
  const cookies = value.includes("=")
    ? value.split(";").map((pair) => pair.replace(/^[^=]*=/, ""))
    : [];
  const json = (text: string): string => JSON.stringify(text).slice(1, -1);
  return [value, token, login, login.slice(login.indexOf(":") + 1), ...cookies]
    .flatMap((form) => [
      form,
      json(form),
      json(json(form)),
      encodeURIComponent(form),
      new URLSearchParams({ "": form }).toString().slice(1),
      // As a step of a JSON Pointer, in a schema's error.
      form.replaceAll("~", "~0").replaceAll("/", "~1"),
      form.toLowerCase(),
    ])
    .filter((form) => form.length >= MIN_SECRET_LENGTH);
}

// A very long secret may have lost its end when it was quoted, so it is matched by its start.
function hide(text: string, secret: string): string {
  const [first = "", ...rest] = text.replaceAll(secret, HIDDEN).split(secret.slice(0, MAX_QUOTE));
  return [first, ...rest.map((part) => part.replace(/^[^"]*/, ""))].join(HIDDEN);
}

const shortened = (text: string, max: number, end = ""): string =>
  text.length > max ? `${cutText(text, max - 2)}…${end}` : text;

/** Makes a function that turns any text into one short, visible line without `secrets`. */
export function printable(secrets: string[]): (text: string) => string {
  const forms = [...new Set(secrets.flatMap(encodingsOf))].sort((a, b) => b.length - a.length);
  return (text) => {
    // Hiding comes first: a secret that had been cut short would no longer be recognised.
    const known = forms.reduce(hide, text).slice(0, 20_000);
    const line = SECRET_FORMS.reduce((rest, form) => rest.replace(form, HIDDEN), known)
      .replace(/"(?:[^"\\]|\\.?)*(?:"|$)/gs, (quoted) => shortened(quoted, MAX_QUOTE, '"'))
      .replace(/[\n\t]/g, " ");
    return shortened(revealInvisible(shortened(line, MAX_MESSAGE)), MAX_MESSAGE);
  };
}
