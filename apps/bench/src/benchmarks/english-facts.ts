import { word } from "../support/corpus.js";
import { projects } from "./question-sets.js";

const texts = projects().flatMap(([, { facts }]) => Object.keys(facts));

/** The made-up projects' facts over and over, each time for another service. */
export const englishFact = (n: number): string =>
  `In the ${word(1000 + Math.floor(n / texts.length))} service: ${texts[n % texts.length]}`;
