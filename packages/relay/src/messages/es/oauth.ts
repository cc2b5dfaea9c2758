import { html } from "@mcp-cards/core";
import { why } from "@mcp-cards/mailbox-protocol";
import type { oauth as english } from "../en/oauth.js";

export const oauth: typeof english = {
  "agents.signed_in": "Conectado por URL:",
  "agents.add_by_url": "Añadir por URL",
  "agents.by_url_lead":
    "Si tu aplicación puede añadir un servidor MCP remoto, dale esta URL. Te traerá aquí para que la apruebes, sin instalar nada.",

  "consent.title": "¿Conectar esta aplicación?",
  "consent.lead": (app, account) =>
    html`Una aplicación que dice llamarse «${app}» pide leer tu bandeja y enviar como <strong>${account}</strong>.`,
  "consent.unnamed": "Aplicación sin nombre",
  "consent.goes_to_site": (host) => html`Irás a ${host}, que recibirá el acceso.`,
  "consent.goes_to_program": (host) =>
    html`Irás a ${host}, un programa de este equipo, que recibirá el acceso.`,
  "consent.named_by": (host) => html`El nombre se publicó en ${host}.`,
  "consent.named_itself": "Nadie ha comprobado el nombre.",
  "consent.any_program": "Cualquier programa de este equipo podría usarlo.",
  "consent.warning":
    "Sigue solo si acabas de pedir a tu aplicación que se conecte. Si alguien te envió este enlace, cancela.",
  "consent.name_label": "Su nombre en tu lista de agentes",
  "consent.connect": "Conectar",
  "consent.use_another_account": "Usar otra cuenta",
  "consent.cannot_connect": "Esta aplicación no puede conectarse",
  "consent.error_goes_to": (host) => html`Puedes llevar este error a ${host}.`,
  "consent.go_back": "Volver a la aplicación",
  "consent.returning": "Volviendo a la aplicación",
  "consent.cancelled": "No se ha conectado nada",
  "consent.connected": "Conectado",
  "consent.connected_lead": (name) =>
    html`${name} ya tiene acceso. Puedes cambiarlo o revocarlo junto a tus otros agentes.`,
  "consent.ended": "Esta página ha caducado",
  "consent.ended_lead": "Si tu aplicación no está conectada, vuelve a empezar desde ella.",
  "consent.see_agents": "Ver tus agentes",

  "event.host_connected": "Agente conectado por URL",
  "event.host_copied": "Agente revocado: reapareció un token ya usado, que pudo ser copiado",
  "event.host_idle": "Agente revocado tras 90 días sin uso",

  "refusal.already_connected": why(
    "La aplicación ya estaba conectada, así que no se cambió nada.",
    "Para quitarle el acceso, revócala.",
  ),
  "refusal.unknown_client": why(
    "Este relay no conoce la aplicación que te trajo aquí.",
    "Cierra la sesión de este servidor en la aplicación, o quítalo, y vuelve a conectar.",
  ),
  "refusal.unknown_redirect": why(
    "La aplicación quiere enviarte a una dirección que no registró.",
    "No se ha conectado nada. Quita este servidor de la aplicación y vuelve a añadirlo.",
  ),
  "refusal.faulty_request": (detail) =>
    why(
      `La petición de la aplicación no es válida (${detail}).`,
      "Comprueba la URL que le diste, o avisa a sus autores.",
    ),
  "refusal.request_too_long": (limit) =>
    why(
      `La petición de la aplicación pasa de ${limit} caracteres.`,
      "Avisa a sus autores, o usa un token de agente.",
    ),
  "refusal.client_unreachable": (host, reason) =>
    why(
      `No se pudo obtener de ${host} la descripción de la aplicación. ${reason}`,
      "Recarga para intentarlo de nuevo, o usa un token de agente.",
    ),
  "refusal.bad_client_document": (host, detail) =>
    why(
      `La descripción de la aplicación en ${host} no sirve (${detail}).`,
      "Avisa a sus autores, o usa un token de agente.",
    ),
  "refusal.sign_in_needs_https": why(
    "Las aplicaciones solo pueden iniciar sesión en un relay con HTTPS.",
    "Usa un token de agente, o habla con quien administra el relay.",
  ),
};
