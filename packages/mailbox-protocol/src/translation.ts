export type Language = "en" | "es";

type Arguments<Entry> = Entry extends (...given: infer Given) => unknown ? Given : [];
type Words<Entry> = Entry extends (...given: never[]) => infer Result ? Result : Entry;

/** Code and arguments in, words out. An entry that has arguments is a function of them. */
export type Translate<Catalogue> = <Code extends keyof Catalogue>(
  code: Code,
  ...given: Arguments<Catalogue[Code]>
) => Words<Catalogue[Code]>;

export const translator =
  <Catalogue>(catalogue: Catalogue): Translate<Catalogue> =>
  (code, ...given) => {
    const entry = catalogue[code];
    return typeof entry === "function" ? entry(...given) : entry;
  };

/** What went wrong, and what to do about it. */
export interface Explanation {
  message: string;
  next: string;
}

export const why = (message: string, next: string): Explanation => ({ message, next });
