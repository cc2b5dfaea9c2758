import { isObject } from "@mcp-cards/core";

export const isString = (value: unknown): value is string => typeof value === "string";

const MAX_PATH = 1000;

// A path is repeated in every finding below it, so it must stay short whatever the keys are.
function stepTo(key: string, path: string): string {
  if (path.length + key.length > MAX_PATH) return "…";
  return /^[$\w]+$/.test(key) ? `${path && "."}${key}` : `[${JSON.stringify(key)}]`;
}

/** A place in someone else's JSON, which may hold anything or nothing. */
export class JsonNode {
  constructor(
    readonly value: unknown,
    /** Such as `remotes[0].url`. */
    readonly path = "",
    readonly key = "",
  ) {}

  get present(): boolean {
    return this.value !== undefined;
  }

  get text(): string | undefined {
    return isString(this.value) ? this.value : undefined;
  }

  get(...keys: string[]): JsonNode {
    return keys.reduce<JsonNode>(({ value, path }, key) => {
      const step = stepTo(key, path);
      const member = isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
      return new JsonNode(member, path + step, key);
    }, this);
  }

  items(): JsonNode[] {
    if (!Array.isArray(this.value)) return [];
    return this.value.map((item, index) => new JsonNode(item, `${this.path}[${index}]`));
  }

  /** The items that are objects. */
  objects(): JsonNode[] {
    return this.items().filter(({ value }) => isObject(value));
  }

  members(): JsonNode[] {
    return isObject(this.value) ? Object.keys(this.value).map((key) => this.get(key)) : [];
  }

  /** This node and all below it. */
  everything(found: JsonNode[] = []): JsonNode[] {
    found.push(this);
    for (const child of [...this.items(), ...this.members()]) child.everything(found);
    return found;
  }
}
