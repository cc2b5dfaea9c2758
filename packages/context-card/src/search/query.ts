import { queryTerms } from "@mcp-cards/core/internal";
import { splitIdentifiers } from "./identifiers.js";
import { languageOf } from "./stop-words.js";

// Common words that a programmer may look up on their own.
const KEYWORDS = /^(?:any|all|as|else|for|get|if|let|this|use|while|with)$/;
// Quoted, or in capitals among lower case: a name such as `any` or IT.
const QUOTED = /[`"“]([a-z]+)[`"”]/gi;
const CAPITALS = /\b[A-Z]{2,}\b/g;
const NAME = /\d|\w[._@/:]+\w|^[a-z]+[A-Z]/;

export interface Query {
  /** Every term in order, common words too. */
  terms: string[];
  /** The terms that carry weight, each once. */
  words: string[];
  /** Versions, addresses and joined names, whole. */
  identifiers: string[];
  /** As its common words show. */
  language: string | undefined;
  mayBeEnglish: boolean;
  /** It is one identifier, such as `v1.1.6` or `buildCache`, which means only itself. */
  isName: boolean;
}

export function parseQuery(text: string): Query {
  const { identifiers, rest } = splitIdentifiers(text);
  const terms = queryTerms(rest);
  const { language, common } = languageOf(terms);
  const names = [
    ...[...text.matchAll(QUOTED)].map(([, word = ""]) => word),
    ...(terms.length === 1 || /[a-z]/.test(text) ? (text.match(CAPITALS) ?? []) : []),
  ];
  const kept = new Set(names.map((name) => name.toLowerCase()));
  const counts = (term: string): boolean =>
    !common.has(term) || kept.has(term) || (terms.length === 1 && KEYWORDS.test(term));
  return {
    terms,
    words: [...new Set(terms.filter(counts))],
    identifiers: [...new Set(identifiers)],
    language,
    mayBeEnglish: language ? language === "en" : terms.every((term) => /^[ -~]+$/.test(term)),
    isName: /^\S+$/.test(text.trim()) && NAME.test(text),
  };
}
