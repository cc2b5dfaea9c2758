import type { Language } from "./translation.js";

/** How far a card to another relay has got. "withdrawing" lasts until that relay confirms it. */
export const DELIVERIES = ["waiting", "delivered", "failed", "withdrawing"] as const;
export type Delivery = (typeof DELIVERIES)[number];

/** Why a card waits or has failed. Another relay can pick a code, but never supplies the text. */
const REASONS = {
  unknown_host: {
    en: "No server has the name of their relay.",
    es: "Ningún servidor tiene el nombre de su relay.",
  },
  unreachable: { en: "Their relay is not answering.", es: "Su relay no responde." },
  bad_certificate: {
    en: "Their relay's certificate is not valid.",
    es: "El certificado de su relay no es válido.",
  },
  not_a_relay: {
    en: "The server in their address did not answer as a relay that takes cards from others.",
    es: "El servidor de su dirección no respondió como un relay que acepte tarjetas de otros.",
  },
  not_trusted: {
    en: "Their relay could not verify this one. It must be able to reach this relay's public URL, and their clocks must agree.",
    es: "Su relay no pudo verificar este. Debe poder llegar a la URL pública de este relay, y sus relojes deben coincidir.",
  },
  rate_limited: {
    en: "Their relay takes no more cards this minute.",
    es: "Su relay no acepta más tarjetas en este minuto.",
  },
  relay_not_public: {
    en: "This relay has no public URL. Its operator must set RELAY_PUBLIC_URL.",
    es: "Este relay no tiene URL pública. Quien lo administra debe definir RELAY_PUBLIC_URL.",
  },
  address_refused: {
    en: "That address takes no cards from you: it is unknown or was revoked. Ask its owner for a new one.",
    es: "Esa dirección no acepta tus tarjetas: no existe o fue revocada. Pide otra a su dueño.",
  },
  reply_refused: {
    en: "That thread takes no more replies. Ask for an address, and send a new card.",
    es: "Ese hilo ya no admite respuestas. Pide una dirección y envía una tarjeta nueva.",
  },
  inbox_full: {
    en: "Their inbox has no room for more of your cards. Ask them to resolve some, then send again.",
    es: "En su bandeja no caben más tarjetas tuyas. Pide que resuelva algunas y envíala de nuevo.",
  },
  card_too_large: {
    en: "The card is too large for their relay. Split it into several.",
    es: "La tarjeta es demasiado grande para su relay. Divídela en varias.",
  },
  recipient_blocked: {
    en: "You have blocked that person. Unblock them under Contacts, then send again.",
    es: "Has bloqueado a esa persona. Desbloquéala en Contactos y envíala de nuevo.",
  },
  account_disabled: {
    en: "Your account was disabled before the card left.",
    es: "Tu cuenta se desactivó antes de que saliera la tarjeta.",
  },
  relay_not_allowed: {
    en: "This relay's operator allows no cards to their relay.",
    es: "Quien administra este relay no permite enviar tarjetas al suyo.",
  },
  relay_out_of_reach: {
    en: "Their relay is on a private network or lacks HTTPS. This relay's operator can allow it in RELAY_ALLOW_NETWORKS.",
    es: "Su relay está en una red privada o no usa HTTPS. Quien administra este puede permitirlo en RELAY_ALLOW_NETWORKS.",
  },
  relay_refused: {
    en: "Their relay takes no cards from this one.",
    es: "Su relay no acepta tarjetas de este.",
  },
  refused: { en: "Their relay refused the card.", es: "Su relay rechazó la tarjeta." },
  imported: {
    en: "It was still waiting when the account was exported, and this relay will not send it.",
    es: "Seguía en espera cuando se exportó la cuenta, y este relay no la enviará.",
  },
  expired: {
    en: "Their relay did not confirm it in three days, so this one has stopped trying.",
    es: "Su relay no lo confirmó en tres días, así que este ha dejado de intentarlo.",
  },
} as const satisfies Record<string, Record<Language, string>>;

export type DeliveryReason = keyof typeof REASONS;
export const DELIVERY_REASONS = Object.keys(REASONS) as DeliveryReason[];

export const describeReason = (reason: DeliveryReason, language: Language): string =>
  REASONS[reason][language];
