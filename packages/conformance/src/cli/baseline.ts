import { describeIssues, UsageError } from "@mcp-cards/core";
import { readText, withFileLock, writeFileAtomic } from "@mcp-cards/core/files";
import * as z from "zod";
import { parseJson } from "../json/parse.js";
import type { Report } from "../report/report.js";

const Baseline = z.looseObject({
  accepted: z.array(z.looseObject({ id: z.string(), reason: z.string().optional() })),
});
type Baseline = z.infer<typeof Baseline>;

/** Undefined when there is no such file. */
export function readBaseline(path: string): Baseline | undefined {
  const file = readText(path, { maxBytes: 2 ** 20 });
  if (!file) return undefined;
  const { value, invalid, overLimit } = parseJson(file.text);
  const parsed = Baseline.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new UsageError({
    code: "invalid_baseline",
    message: `${path} is not a baseline: ${invalid ?? overLimit ?? describeIssues(parsed.error)}.`,
    next: 'Write it as {"accepted": [{"id": "http/auth", "reason": "Why it is fine"}]}.',
  });
}

/** Accepts exactly what the report found, and keeps the reasons already written. */
export function updateBaseline(path: string, { results }: Report): Promise<void> {
  return withFileLock(path, async () => {
    const earlier = readBaseline(path);
    const accepted = results.flatMap(({ id, status }) => {
      const known = earlier?.accepted.find((entry) => entry.id === id);
      if (status === "error") return known ?? [];
      return status === "fail" || status === "warn" ? (known ?? { id, reason: "" }) : [];
    });
    await writeFileAtomic(path, `${JSON.stringify({ ...earlier, accepted }, null, 2)}\n`);
  });
}
