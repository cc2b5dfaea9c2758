import { describeReason, why } from "@mcp-cards/mailbox-protocol";
import type { peers as english } from "../en/peers.js";

export const peers: typeof english = {
  "delivery.waiting": "En espera",
  "delivery.delivered": "Entregada",
  "delivery.failed": "Fallida",
  "delivery.withdrawing": "Retirada sin confirmar",
  "delivery.waiting_note":
    "Su relay aún no ha confirmado esta tarjeta. Este lo sigue intentando durante tres días.",
  "delivery.failed_note": "Esta tarjeta no se entregó.",
  "delivery.withdrawing_note":
    "Hasta que su relay confirme la retirada, es posible que aún pueda recoger esta tarjeta.",
  "delivery.reason": (reason) => describeReason(reason, "es"),
  "delivery.other_relay": "Otro relay",
  "delivery.someone_at": "alguien de",

  "addresses.this_relay_only":
    "Solo funciona en este relay. Para usarla desde otros, quien lo administra debe definir RELAY_PUBLIC_URL.",
  "contact.closed":
    "Este relay no intercambia tarjetas con el suyo. Habla con quien lo administra.",
  "contact.closed_tag": "su relay no está permitido",

  "notice.crossing": "Tu tarjeta va a otro relay. Su etiqueta indica si ha llegado.",
  "notice.withdrawing":
    "Se está pidiendo a su relay que retire la tarjeta. Su etiqueta indica la respuesta.",

  "error.relay_not_public": why(
    "Esa dirección es de otro relay, y este no tiene una URL pública con la que aquel pueda verificarlo.",
    "Pide a quien administra este relay que defina RELAY_PUBLIC_URL.",
  ),
  "error.relay_not_allowed": why(
    "Quien administra este relay no permite intercambiar tarjetas con ese relay.",
    "Pídele que lo permita.",
  ),
  "error.relay_out_of_reach": why(
    "Esa dirección indica un relay de una red privada, o sin HTTPS.",
    "Pide a quien administra este relay que incluya esa red en RELAY_ALLOW_NETWORKS.",
  ),
  "error.too_many_waiting": why(
    "Demasiadas tarjetas tuyas esperan a otros relays. No se envió nada.",
    "Espera a que se entreguen, o retira algunas en la web del relay.",
  ),
};
