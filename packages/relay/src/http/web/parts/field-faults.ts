import type { Fault } from "@mcp-cards/mailbox-protocol";
import { hasCode, type Translator } from "../../../messages/translators.js";

const MAX_FAULTS = 5;

function sentenceOf(t: Translator, { code, path, max }: Fault): string {
  const row = path.find((step) => typeof step === "number");
  const field = String(path.at(-1));
  const subject = hasCode("field", field) ? t(`field.${field}`) : undefined;
  const named = row === undefined ? subject : t("fault.attachment", row + 1, subject);
  if (!named) return t("fault.unnamed", path.join("."));
  if (code === "too_long") return t("fault.too_long", named, max ?? 0);
  return t(
    `fault.${code === "invalid" && (field === "due" || field === "address") ? field : code}`,
    named,
  );
}

export const fieldFaults = (t: Translator, faults: Fault[]): string =>
  faults
    .slice(0, MAX_FAULTS)
    .map((fault) => sentenceOf(t, fault))
    .join(" ") || t("fault.request");
