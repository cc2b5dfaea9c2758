// Names whose parts are joined by punctuation: `v1.1.6`, `10.0.4.17`, `pay.js`, `MAX_RETRIES`, `eu-west-1`.
const JOINED = /(?<![a-z0-9])[a-z0-9]+(?:(?:_{1,2}|[.-]|@(?=[a-z]))[a-z0-9]+)+/gi;
const NUMBER = /(?<![\d.])\d+(?:\.\d+)+/g;
const ONLY_NUMBER = /^v?\d+(?:\.\d+)+$/;
const MAX_LENGTH = 128;

const joinedIn = (text: string): string[] => text.match(JOINED) ?? [];

/** The terms that find a text's identifiers whole. `1.1.6` is also found by `1.1`. */
export function identifierTerms(text: string): string[] {
  const terms = joinedIn(text.toLowerCase()).filter((name) => !ONLY_NUMBER.test(name));
  for (const number of text.match(NUMBER) ?? []) {
    const parts = number.split(".", 8);
    for (let count = 2; count <= parts.length; count++) terms.push(parts.slice(0, count).join("."));
  }
  return terms.filter((term) => term.length <= MAX_LENGTH);
}

/** A query's identifiers, and the query without those whose parts alone mean nothing. */
export function splitIdentifiers(query: string): { identifiers: string[]; rest: string } {
  const identifiers: string[] = [];
  const rest = query
    .replace(JOINED, (typed) => {
      const name = typed.toLowerCase();
      if (ONLY_NUMBER.test(name) || name.length > MAX_LENGTH) return typed.replace(/^v(?=\d)/i, "");
      identifiers.push(name);
      return name.includes("@") ? " " : typed;
    })
    .replace(NUMBER, (number) => {
      identifiers.push(number.split(".", 8).join("."));
      return " ";
    });
  return { identifiers, rest };
}
