/** Why a host does not load an entry. */
export interface Obstacle {
  /** The person switched it off, the host refuses it, or the host loads it once they agree. */
  kind: "off" | "refused" | "asks";
  message: string;
  fix: string;
}

export const listsName = (list: unknown, name: string): boolean =>
  Array.isArray(list) && list.includes(name);

/** The value that `keys` lead to in a host's settings, whatever shape those have. */
export const valueAt = (settings: unknown, ...keys: string[]): unknown =>
  keys.reduce((value, key) => (value as Record<string, unknown> | null)?.[key], settings);
