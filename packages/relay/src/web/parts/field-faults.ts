import type { Translate } from "../visit.js";

const FIELDS: Record<string, [english: string, spanish: string]> = {
  name: ["The name", "El nombre"],
  label: ["The name", "El nombre"],
  contact: ["The contact's name", "El nombre del contacto"],
  address: ["The address", "La dirección"],
  title: ["The title", "El título"],
  body: ["The message", "El mensaje"],
  due: ["The due date", "La fecha límite"],
  path: ["The path", "La ruta"],
  query: ["The search", "La búsqueda"],
};

const SPANISH_FAULTS: [RegExp, string][] = [
  [/^is empty/, "está en blanco"],
  [/^must be one line/, "debe ocupar una sola línea"],
  [/^is over (\d+) characters/, "supera los $1 caracteres"],
  [/^holds a control character/, "contiene un carácter de control"],
  [/^must be a name, not a token/, "debe ser un nombre, no un token"],
  [/^needs either text or path.*/, "necesita un texto o una ruta, pero no ambos"],
  [/^must be a date.*/, "debe ser una fecha como 2027-01-31"],
  [/^must be agc_buzon_.*/, "debe ser agc_buzon_ seguido de letras y cifras, completa"],
];

/** Turns the API's `field: fault; field: fault` into sentences. */
export function fieldFaults(t: Translate, message: string): string {
  const sentences = [...message.matchAll(/([\w.[\]]+): (.*?)(?:; |\.?$)/g)].map(
    ([, path = "", fault = ""]) => {
      const row = /\d+/.exec(path)?.[0];
      const attachment = row && `${t("attachment", "adjunto")} ${Number(row) + 1}`;
      const field = FIELDS[path.split(".").at(-1) ?? ""];
      const known = SPANISH_FAULTS.find(([pattern]) => pattern.test(fault));
      if (!known || !(field || attachment))
        return t(`A value is not valid (${path}: ${fault}).`, `Un valor no es válido (${path}).`);
      const subject = field
        ? `${t(...field)}${attachment ? ` ${t("of", "del")} ${attachment}` : ""}`
        : `${t("The", "El")} ${attachment}`;
      return `${subject} ${t(fault, fault.replace(...known))}.`;
    },
  );
  return sentences.join(" ") || t(message, "La solicitud no es válida.");
}
