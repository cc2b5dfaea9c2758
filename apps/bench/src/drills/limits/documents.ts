import { filled, MIB, mebibytes, nested, TOO_DEEP } from "./inputs.js";
import { type Attempt, command, past, type Trial, under } from "./trial.js";

const serverCard = (members: string): string =>
  `{"name":"com.example/a","version":"1.0.0","description":"A server.",${members}}`;
const drawn = (text: () => string): Attempt =>
  command("card-renderer render a.json --stdout", () => ({ "a.json": text() }));

export const cardRenderer: Trial[] = [
  past(
    "a document over 4 MiB",
    mebibytes(4),
    drawn(() => serverCard(`"title":"${filled("a", 4 * MIB)}"`)),
  ),
  under(
    "4 MiB of `[`",
    drawn(() => filled("[", 4 * MIB)),
  ),
  under(
    "a document 1,000,000 deep",
    drawn(() => serverCard(`"_meta":{"a":${nested(1e6)}}`)),
  ),
  under(
    "a code fence and 3 MiB of blank lines",
    drawn(() => `\`\`\`json${filled("\n", 3 * MIB)}a`),
  ),
  under(
    "a title of 3 MiB of `>`",
    drawn(() => serverCard(`"title":"${filled(">", 3 * MIB)}"`)),
  ),
  under(
    "a catalog of 3 MiB of entries",
    drawn(() => `{"specVersion":"1.0","entries":[${filled('{"identifier":"a"},', 3 * MIB)}{}]}`),
  ),
];

const checked = (text: () => string): Attempt =>
  command("conformance check a.json --kind card", () => ({ "a.json": text() }));
// A check that ran and found faults has accepted its input, though it exits with 1.
const reported =
  (text: () => string): Attempt =>
  async (rig) => {
    const answer = await checked(text)(rig);
    return { ...answer, isRefusal: answer.isRefusal && !/\d+ passed/.test(answer.text) };
  };

export const conformance: Trial[] = [
  past(
    "a document over 8 MiB",
    mebibytes(8),
    checked(() => serverCard(`"title":"${filled("a", 8 * MIB)}"`)),
  ),
  past(
    "a document 1,000,000 deep",
    TOO_DEEP,
    checked(() => serverCard(`"_meta":{"a":${nested(1e6)}}`)),
  ),
  past(
    "a document of 2,000,000 values",
    /200,?000/,
    checked(() => serverCard(`"remotes":[${"{},".repeat(2e6)}{}]`)),
  ),
  under(
    "a document of 190,000 faulty values",
    reported(() => serverCard(`"remotes":[${"{},".repeat(190_000)}{}]`)),
  ),
  under(
    "a title of 7 MiB of `[`",
    reported(() => serverCard(`"title":"${filled("[", 7 * MIB)}"`)),
  ),
  under(
    "a document and 7 MiB of blank lines",
    reported(() => serverCard(`${filled("\n", 7 * MIB)}"title":"a"`)),
  ),
];
