// Reading a host's settings, whose shape is not ours to rely on.

export const listsName = (list: unknown, name: string): boolean =>
  Array.isArray(list) && list.includes(name);

/** The value that `keys` lead to in a host's settings, whatever shape those have. */
export const valueAt = (settings: unknown, ...keys: string[]): unknown =>
  keys.reduce((value, key) => (value as Record<string, unknown> | null)?.[key], settings);
