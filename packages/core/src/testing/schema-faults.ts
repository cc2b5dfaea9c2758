type Schema = Record<string, unknown>;

const REFUSED_KEYWORDS = ["$ref", "$defs", "const", "oneOf", "anyOf", "allOf"];

/** What would make some host drop a tool or fail its whole list, each with its place. */
export function schemaFaults(schema: Schema, place: string): string[] {
  const notObject = schema.type === "object" ? [] : [`${place} is not an object schema`];
  return [...notObject, ...faultsWithin(schema, place)];
}

function faultsWithin(schema: Schema, place: string): string[] {
  const faults = REFUSED_KEYWORDS.filter((word) => word in schema).map(
    (word) => `${place} uses ${word}`,
  );
  if (Array.isArray(schema.type)) faults.push(`${place} has a list as its type`);
  if (schema.type === "array" && !schema.items) faults.push(`${place} is an array without items`);
  const { properties = {}, items, additionalProperties } = schema;
  const children = [
    ...Object.entries(properties as Schema),
    ["[]", items],
    ["*", additionalProperties],
  ];
  for (const [name, child] of children) {
    if (child && typeof child === "object")
      faults.push(...faultsWithin(child as Schema, `${place}.${name}`));
  }
  return faults;
}
