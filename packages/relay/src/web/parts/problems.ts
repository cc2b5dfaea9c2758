import { html } from "@mcp-cards/core";
import { PASSWORD_LENGTH } from "../../accounts/passwords.js";
import { ApiError } from "../../errors.js";
import { logFault } from "../../operations/log.js";
import type { Page, Visit } from "../visit.js";
import { fieldFaults } from "./field-faults.js";

const STATUSES: Record<string, number> = {
  not_found: 404,
  no_page: 404,
  link_refused: 404,
  signed_out: 403,
  stale_card: 403,
  stale_form: 403,
  wrong_password: 403,
  internal_error: 500,
};

/** Where the API's own words would speak to a program. */
const ENGLISH: Record<string, string> = {
  card_not_found:
    "That card is not here. It may have been withdrawn, or belong to another account.",
  link_refused:
    "That link was used or has expired. If it was you who used it, sign in. If not, ask for a new one.",
  contact_not_found: "No contact has that name. Choose one from the list.",
};

const SPANISH: Record<string, string> = {
  wrong_token_kind:
    "Eso es un token de agente, que nunca se comparte. Pide una dirección, agc_buzon_….",
  token_refused: "Tu cuenta ya no está activa. Habla con quien administra el relay.",
  address_refused:
    "Esa dirección no acepta tus tarjetas: no existe o fue revocada. Pide una nueva de este relay.",
  reply_refused: "Ese hilo ya no admite respuestas. Pide una dirección y envía una tarjeta nueva.",
  sender_unverified: "Esa tarjeta viene de un remitente sin verificar y no se puede responder.",
  card_not_found: "Esa tarjeta no está aquí. Puede que la hayan retirado o que sea de otra cuenta.",
  contact_not_found: "Ningún contacto tiene ese nombre. Elige uno de la lista.",
  inbox_full:
    "En su bandeja no caben más tarjetas tuyas y no se envió nada. Pídele que resuelva algunas.",
  card_too_large: "La tarjeta supera el límite de 1 MiB. Divídela en varias o adjunta una ruta.",
  storage_unavailable:
    "El relay no puede usar su base de datos ahora. Inténtalo de nuevo en un momento.",
  storage_full: "El disco del relay está lleno y no se guardó nada. Avisa a quien lo administra.",
  name_taken: "Ese nombre ya está en uso. Elige otro.",
  not_found: "Eso ya no está aquí. Recarga la lista e inténtalo de nuevo.",
  link_refused:
    "Ese enlace ya se usó o ha caducado. Si lo usaste tú, inicia sesión. Si no, pide uno nuevo.",
  no_page: "Aquí no hay ninguna página. Comprueba que el enlace está completo.",
  signed_out: "Tu sesión terminó y la tarjeta no se envió. Inicia sesión para recuperarla.",
  stale_card: "Tu sesión cambió y la tarjeta no se envió. Revísala y vuelve a enviarla.",
  stale_form: "Ese formulario ha caducado. Permite las cookies, vuelve atrás y recarga la página.",
  wrong_password: "El nombre o la contraseña no son correctos. Revísalos e inténtalo de nuevo.",
  password_length: `Una contraseña tiene entre ${PASSWORD_LENGTH.min} y ${PASSWORD_LENGTH.max} caracteres.`,
  code_refused:
    "Ningún equipo espera con ese código. Revísalo o repite la orden login para obtener otro.",
  too_many: "Has llegado al límite. Revoca antes alguno de los que tienes.",
  too_many_contacts: "Has llegado al límite de contactos. Elimina antes alguno.",
  nobody_to_block: "Esa tarjeta no viene de otra cuenta. Revoca la dirección por la que llegó.",
  draft_token_revoked:
    "El token que escribió este borrador fue revocado. Descártalo y, si quieres, escribe una tarjeta nueva.",
  already_sent: "Ese borrador ya se envió. Puedes retirarlo si sigue sin leer.",
  already_read: "Esa tarjeta ya se recogió. Envía una respuesta para corregirla.",
};

interface Problem {
  status: number;
  words: string;
  retryAfterSeconds?: number | undefined;
}

export function problemOf({ t }: Visit, thrown: unknown): Problem {
  const error = logFault(thrown);
  const { code, message } = error;
  const status = error instanceof ApiError ? error.statusCode : (STATUSES[code] ?? 400);
  const seconds = error instanceof ApiError ? error.retryAfterSeconds : undefined;
  if (seconds) {
    const words = t(
      `That was too many in one minute. Try again in ${seconds} seconds.`,
      `Demasiados intentos en un minuto. Vuelve a probar en ${seconds} segundos.`,
    );
    return { status, words, retryAfterSeconds: seconds };
  }
  if (code === "invalid_request") return { status, words: fieldFaults(t, message) };
  const spanish =
    SPANISH[code] ??
    `Algo ha fallado. Inténtalo de nuevo o avisa a quien administra el relay: ${message}`;
  return { status, words: t(ENGLISH[code] ?? error.toString(), spanish) };
}

export function problemPage({ t, session }: Visit, words: string): Page {
  const title = t("That did not work", "No ha sido posible");
  const way = session
    ? t("Go to your inbox", "Ir a tu bandeja")
    : t("Go to the start", "Ir al inicio");
  return {
    title,
    body: html`<h1>${title}</h1><p role="alert">${words}</p><p><a class="button" href="/">${way}</a></p>`,
  };
}
