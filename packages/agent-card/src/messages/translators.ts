import { type Language, type Translate, translator } from "@mcp-cards/mailbox-protocol";
import { type Catalogue, en } from "./en.js";
import { es } from "./es.js";

export type Translator = Translate<Catalogue>;

export const TRANSLATORS: Record<Language, Translator> = { en: translator(en), es: translator(es) };
