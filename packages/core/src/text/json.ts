export type JsonObject = Record<string, unknown>;

/** Whether a value parsed from JSON, YAML or TOML is a map, and not a list or a scalar. */
export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);
