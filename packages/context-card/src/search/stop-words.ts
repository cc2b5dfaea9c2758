// Stop words for six languages, in the form that the index uses for terms: lower case, with no
// accents. Published stop lists lack question words, or have ones that decisions turn on ("never").
const LISTS = {
  en: `a an the this that these those some any each every all both either neither no not nor and or
    but if then else so than as because while although though of to in on at by for from with without
    into onto over under about between through during before after up down out off i me my we us our
    ours you your he him his she her it its they them their what which who whom whose when where why
    how am is are was were be been being do does did done doing have has had having can could may
    might must shall should will would there here also just very too only such much many s t d ll m
    re ve don doesn didn isn aren wasn shouldn cannot please use uses used using get gets got let
    lets anything something anyone someone again`,
  es: `el la los las un una unos unas de del al a en con por para sin sobre y o que cual cuales quien
    quienes cuando donde como cuanto cuantos cuantas es son era fue fueron esta estan hay ha han se
    lo le les su sus nos nuestro nuestra no usamos`,
  fr: `le la les un une des de du au aux a en dans sur avec par pour et ou que qu qui quoi quel quelle
    quels quelles quand comment pourquoi est sont ce cette ces il elle ils nous je on se ne pas l d j
    y t notre nos puis peut`,
  de: `der die das den dem des ein eine einen einem einer eines und oder in im an am auf mit von vom zu
    zum zur fur bei aus was wer wie wo wann warum welche welcher welches welchen ist sind wird werden
    wurde hat haben kann ich wir es sich nicht gibt unser unsere`,
  pt: `o a os as um uma de do da dos das em no na nos nas com por para e ou que qual quais quem quando
    onde como sao foi esta ha se eu nosso nossa nao posso usamos`,
  ru: `и в во на с со к по из у о об от для за а но или не ли что кто как где когда почему какои
    какая какое какие какую я мы он она они это мне нас наш был была было были есть`,
};

type Language = keyof typeof LISTS;
const NONE: ReadonlySet<string> = new Set();
const SETS = Object.entries(LISTS).map(
  ([language, list]) => [language as Language, new Set(list.split(/\s+/))] as const,
);

/**
 * The language whose common words `terms` has most of, and those words. Only one list applies, since
 * a common word of one language, such as "die" or "os", has a meaning in another.
 */
export function languageOf(terms: readonly string[]): {
  language?: Language;
  common: ReadonlySet<string>;
} {
  let [found, most]: [ReturnType<typeof languageOf>, number] = [{ common: NONE }, 0];
  for (const [language, common] of SETS) {
    const count = terms.filter((term) => common.has(term)).length;
    // One word alone does not show that a text is in another language.
    if (count > most && (language === "en" || count > 1))
      [found, most] = [{ language, common }, count];
  }
  return found;
}
