// People edit lorebooks by hand, and some apps write every value as text.
import type { JsonObject } from "@mcp-cards/core";
import { scalarText } from "../json.js";

const YES = /^(?:true|yes|on|1|是)$/i;
const NO = /^(?:false|no|off|0|否)$/i;

/** Reads a book's or an entry's settings. Each may go by several names, in several objects. */
export class Settings {
  constructor(
    private readonly holders: readonly JsonObject[],
    /** Gets the name of each setting whose value could not be understood. */
    private readonly invalidSettings: Set<string>,
  ) {}

  flag(names: string[], ifInvalid?: boolean): boolean | undefined {
    return this.#read(names, ifInvalid, (text) =>
      YES.test(text) ? true : NO.test(text) ? false : undefined,
    );
  }

  number(names: string[]): number | undefined {
    return this.#read(names, undefined, (text) =>
      text && Number.isFinite(Number(text)) ? Number(text) : undefined,
    );
  }

  #read<T>(names: string[], ifInvalid: T, parse: (text: string) => T): T | undefined {
    for (const holder of this.holders) {
      for (const name of names) {
        const value = holder[name] ?? "";
        if (value === "") continue;
        const parsed = parse(scalarText(value).trim());
        if (parsed === undefined) this.invalidSettings.add(name);
        return parsed ?? ifInvalid;
      }
    }
    return undefined;
  }
}
