import { why } from "@mcp-cards/mailbox-protocol";
import type { notices as english } from "../en/notices.js";

const count = (n: number, one: string, many: string): string => `${n} ${n === 1 ? one : many}`;

export const notices: typeof english = {
  "channel_failure.gone":
    "El servidor dice que esta URL ya no existe, así que se desactivaron sus avisos.",
  "channel_failure.not_allowed": "El servidor no lo permite. Revisa la URL y su token.",
  "channel_failure.not_found": "El servidor no tiene nada en esta URL.",
  "channel_failure.busy": "El servidor está ocupado o averiado.",
  "channel_failure.refused": "El servidor rechazó el aviso.",
  "channel_failure.no_smtp": "Este relay ya no envía correo.",
  "channel_failure.smtp_sign_in":
    "El servidor de correo rechazó las credenciales del relay. Avisa a quien lo administra.",
  "channel_failure.smtp_tls":
    "El servidor de correo no ofreció una conexión segura de confianza. Avisa a quien administra el relay.",
  "channel_failure.smtp_refused": "El servidor de correo rechazó el mensaje. Revisa la dirección.",
  "channel_failure.smtp_unreachable": "No se pudo conectar con el servidor de correo.",

  "event.channel_added": "Avisos activados",
  "event.channel_removed": "Canal de avisos quitado",
  "event.push_expired": "Los avisos de un navegador terminaron con su suscripción",
  "event.titles_on": "Títulos activados en los avisos",
  "event.titles_off": "Títulos desactivados en los avisos",
  "event.email_verified": "Dirección de correo verificada",
  "event.email_removed": "Dirección de correo quitada",
  "event.reset_asked": "Se pidió un enlace para restablecer la contraseña, una o más veces",

  "forgot.new_here": "¿No tienes cuenta? Pide una invitación a un miembro.",
  "forgot.title": "¿Olvidaste la contraseña?",
  "forgot.hint":
    "La que verificaste en Avisos. Si no tienes ninguna, pide un enlace de acceso a quien administra el relay.",
  "forgot.send": "Enviarme un enlace",
  "forgot.no_smtp": "Este relay no envía correo. Pide un enlace de acceso a quien lo administra.",
  "forgot.back": "Volver a iniciar sesión",
  "forgot.resets_through": "Quien lea este buzón puede restablecer tu contraseña:",
  "forgot.no_address": "Verifica una dirección de correo para poder restablecer la contraseña.",

  "message.new_cards": (n) => count(n, "tarjeta nueva", "tarjetas nuevas"),
  "message.held_drafts": (n) => count(n, "borrador por aprobar", "borradores por aprobar"),
  "message.due_cards": (n) => count(n, "tarjeta que vence", "tarjetas que vencen"),
  "message.line_of_new_cards": (title, from) => `Nueva · ${from}: ${title}`,
  "message.line_of_held_drafts": (title) => `Borrador: ${title}`,
  "message.line_of_due_cards": (title, from) => `Vence · ${from}: ${title}`,
  "message.test": "Aviso de prueba",
  "message.footer": (url) => `Para cambiar o desactivar estos avisos:\n${url}`,
  "message.verify_subject": "Verifica tu dirección · Card Relay",
  "message.verify": (url, code) => [
    `Para verificar esta dirección, abre este enlace en un navegador con tu sesión iniciada:\n${url}`,
    `O escribe este código en Avisos: ${code}`,
    "Vale durante una hora. Si no lo pediste, ignora este mensaje.",
  ],
  "message.reset_subject": "Restablece tu contraseña · Card Relay",
  "message.reset": (name, url) => [
    `Para elegir una contraseña nueva para ${name}, abre este enlace:\n${url}`,
    "Funciona una vez, durante una hora. Si no lo pediste, ignora este mensaje: tu contraseña no cambia.",
  ],

  "notice.channel_added": "Añadido. Envía una prueba para ver que funciona.",
  "notice.channel_removed": "Quitado. Ya no recibe avisos.",
  "notice.tested": "La prueba se envió, y su servidor la aceptó.",
  "notice.send_failed": "No se pudo enviar. El motivo está abajo, junto al canal.",
  "notice.push_expired":
    "La suscripción de ese navegador terminó, así que se quitó. Activa allí los avisos de nuevo.",
  "notice.code_mailed": "Se envió un código. Abre su enlace o escríbelo abajo antes de una hora.",
  "notice.email_verified":
    "Dirección verificada. Recibe tus avisos y puede restablecer tu contraseña.",
  "notice.reset_asked":
    "Si alguna cuenta verificó esa dirección, el enlace va en camino. Vale durante una hora.",

  "notices.title": "Avisos",
  "notices.lead":
    "Entérate de una tarjeta nueva, un borrador retenido o un vencimiento. Un aviso lleva un recuento y un enlace. Si añades remitentes y títulos, tu servicio de correo o de chat podrá leerlos.",
  "notices.your_channels": "Tus canales",
  "notices.kind_push": "Navegador",
  "notices.kind_email": "Correo",
  "notices.kind_ntfy": "ntfy",
  "notices.kind_slack": "Slack",
  "notices.kind_webhook": "Webhook firmado",
  "notices.added": "Añadido:",
  "notices.last_sent": "Último envío:",
  "notices.time_zone": (zone) => `Zona horaria: ${zone}`,
  "notices.sign_in_expired": "Su sesión ha caducado, pero sigue recibiendo notificaciones.",
  "notices.last_failure": "Último fallo,",
  "notices.status": (status) => `Su código de estado fue ${status}.`,
  "notices.worked_since": "Después ha funcionado.",
  "notices.will_retry": "El relay lo intentará de nuevo.",
  "notices.not_verified": "Sin verificar",
  "notices.test": "Enviar prueba",
  "notices.send_again": "Enviar otro código",
  "notices.remove": "Quitar",
  "notices.remove_any": "No recibirá más avisos.",
  "notices.remove_email": "No recibirá más avisos, ni podrá restablecer tu contraseña.",
  "notices.choices_for": "Qué se envía a",
  "notices.on_cards": "Tarjetas nuevas",
  "notices.on_drafts": "Borradores retenidos",
  "notices.on_due": "Vencimientos",
  "notices.with_titles": "Con remitentes y títulos",
  "notices.save": "Guardar",
  "notices.code": "El código del correo",
  "notices.verify": "Verificar",
  "notices.push_lead":
    "Recibe notificaciones aquí sin tener la página abierta, hasta que cierres la sesión.",
  "notices.push_on": "Activar notificaciones",
  "notices.push_renew": "Renovar la suscripción",
  "notices.no_push":
    "Este navegador no puede recibir notificaciones aquí. Necesitan JavaScript y HTTPS y, en un iPhone, este sitio en la pantalla de inicio.",
  "notices.push_denied":
    "Este navegador no permite notificaciones de este sitio. Permítelas en sus ajustes del sitio y vuelve a intentarlo.",
  "notices.push_failed":
    "Este navegador no pudo suscribirse a su servicio de notificaciones. Inténtalo fuera de una ventana privada, o usa otro canal.",
  "notices.email_lead":
    "Una dirección verificada recibe tus avisos y puede restablecer tu contraseña. Otra nueva la sustituye en cuanto se verifica.",
  "notices.no_smtp":
    "Este relay no envía correo, así que no avisa por correo ni restablece contraseñas. Quien lo administra puede definir RELAY_SMTP_URL.",
  "notices.address": "Dirección de correo",
  "notices.new_address": "Nueva dirección de correo",
  "notices.send_code": "Enviar un código",
  "notices.webhooks": "ntfy, Slack o un webhook",
  "notices.service": "Servicio",
  "notices.url_hint":
    "Un tema como https://ntfy.sh/tu-tema, un webhook entrante de Slack o tu propio servidor. Es un secreto, así que después solo se muestra su dominio.",
  "notices.token": "Token de acceso",
  "notices.token_hint": "Solo para un tema de ntfy que lo pida.",
  "notices.add": "Añadir",
  "notices.correct_the_url": "Revísala y vuelve a intentarlo.",
  "notices.secret_for": "Secreto de firma para",
  "notices.secret_lead":
    "Cópialo ahora: solo se muestra una vez. Tu servidor comprueba con él cada aviso, con cualquier biblioteca de Standard Webhooks.",

  "refusal.channel_gone": why(
    "Ese canal se quitó, así que no se cambió nada.",
    "Esta página muestra los que tienes ahora.",
  ),
  "refusal.channel_exists": why("Esa URL ya es uno de tus canales.", "Envíale una prueba."),
  "refusal.too_many_channels": (max) =>
    why(`Una cuenta puede tener ${max} navegadores y webhooks.`, "Quita uno primero."),
  "refusal.done_too_often": (minutes) =>
    why(
      "Eso se pidió demasiadas veces.",
      `Vuelve a intentarlo en ${minutes > 90 ? count(Math.ceil(minutes / 60), "hora", "horas") : count(minutes, "minuto", "minutos")}.`,
    ),
  "refusal.bad_subscription": why(
    "El navegador no dio una suscripción que el relay pueda usar.",
    "Recarga la página y vuelve a intentarlo.",
  ),
  "refusal.no_service": why(
    "No se eligió ningún servicio.",
    "Elige ntfy, Slack o un webhook firmado.",
  ),
  "refusal.no_topic": why(
    "Una URL de ntfy termina en su tema, y esta no.",
    "Escríbela como https://ntfy.sh/tu-tema.",
  ),
  "refusal.bad_access_token": why(
    "El token de acceso es solo para ntfy, y es una palabra de hasta 200 caracteres.",
    "Corrígelo o déjalo vacío.",
  ),
  "refusal.mail_not_sent": why("No se envió un correo.", "El relay lo intentará de nuevo."),
  "refusal.no_smtp": why("Este relay no envía correo.", "Pregunta a quien lo administra."),
  "refusal.bad_email": why(
    "Eso no es una sola dirección de correo.",
    "Escríbela como ana@example.com.",
  ),
  "refusal.email_verified_already": why("Esa dirección ya está verificada.", "Envíale una prueba."),
  "refusal.no_email_waiting": why(
    "Ninguna dirección espera un código.",
    "Esta página muestra cómo están las cosas ahora.",
  ),
  "refusal.wrong_email_code": why(
    "Ese código es incorrecto o ha caducado.",
    "Usa el del último correo, o envía otro código.",
  ),
};
