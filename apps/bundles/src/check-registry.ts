// Validates each server.json against the schema that it names, or against a local copy of it.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Ajv } from "ajv";

const packages = fileURLToPath(new URL("../../../packages", import.meta.url));
const [localSchema] = process.argv.slice(2);

async function schemaAt(url: string): Promise<object> {
  if (localSchema) return JSON.parse(readFileSync(localSchema, "utf8"));
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return (await response.json()) as object;
}

for (const name of readdirSync(packages)) {
  const path = join(packages, name, "server.json");
  if (!existsSync(path)) continue;
  const server: { $schema: string } = JSON.parse(readFileSync(path, "utf8"));
  const ajv = new Ajv({ strict: false, allErrors: true, formats: { uri: URL.canParse } });
  const isValid = ajv.validate(await schemaAt(server.$schema), server);
  console.log(`${name}: ${isValid ? "valid" : ajv.errorsText()}`);
  if (!isValid) process.exitCode = 1;
}
