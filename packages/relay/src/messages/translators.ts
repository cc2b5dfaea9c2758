import { type Language, type Translate, translator } from "@mcp-cards/mailbox-protocol";
import { type Catalogue, en } from "./en.js";
import { es } from "./es.js";

export type Translator = Translate<Catalogue>;

export const TRANSLATORS: Record<Language, Translator> = { en: translator(en), es: translator(es) };

/** The codes in one part of the catalogue, without the part's name. */
export type CodesUnder<
  Part extends string,
  Key = keyof Catalogue,
> = Key extends `${Part}.${infer Code}` ? Code : never;

export const hasCode = <Part extends string>(part: Part, code: string): code is CodesUnder<Part> =>
  Object.hasOwn(en, `${part}.${code}`);
