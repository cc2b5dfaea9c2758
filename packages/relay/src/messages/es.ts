import { html } from "@mcp-cards/core";
import { why } from "@mcp-cards/mailbox-protocol";
import type { Catalogue } from "./en.js";
import { notices } from "./es/notices.js";
import { oauth } from "./es/oauth.js";
import { peers } from "./es/peers.js";

export const es: Catalogue = {
  ...oauth,
  ...notices,
  ...peers,
  "account.since": "Desde:",
  "account.this_browser": "Este navegador",
  "account.sign_it_out": "Cerrar su sesión",
  "account.current_password": "Contraseña actual",
  "account.new_password": "Contraseña nueva",
  "account.change_password": "Cambiar contraseña",
  "account.your_password_to_confirm": "Tu contraseña, para confirmar",
  "account.delete_for_ever": "Eliminar para siempre",
  "account.sessions": "Dónde tienes sesión abierta",
  "account.export": "Exportar",
  "account.export_lead":
    "Un archivo JSON con tus tarjetas, contactos y actividad. No contiene tus tokens, direcciones ni contraseña.",
  "account.download_everything": "Descargar todo",
  "account.delete_the_account": "Eliminar la cuenta",
  "account.delete_lead":
    "Tu bandeja, borradores, contactos, direcciones y tokens desaparecen para siempre. Quienes te escribieron o recibieron tus tarjetas las conservan, y nadie podrá usar tu nombre.",
  "account.delete_my_account": "Eliminar mi cuenta",

  "activity.see_the_card": "Ver la tarjeta",
  "activity.lead":
    "Sesiones, tokens y aprobaciones. Si algo no fue cosa tuya, cambia la contraseña y revoca tus agentes.",

  "addresses.signed_only":
    "La tiene alguien a quien bloqueaste, así que solo acepta tarjetas de remitentes identificados.",
  "addresses.revoke_consequence":
    "Dejará de aceptar tarjetas, y se cerrarán los hilos que empezaron por ella.",
  "addresses.created": "Creada:",
  "addresses.turn_back_on": "Reactivar",
  "addresses.paused": "En pausa",
  "addresses.paused_note":
    "Tu cuenta viene de una copia o una exportación, que no puede saber cuáles de estas revocaste después. Reactiva solo las que sigas queriendo.",
  "addresses.create_address": "Crear dirección",
  "addresses.your_addresses": "Tus direcciones",
  "addresses.lead":
    "Una dirección permite dejar tarjetas en tu bandeja, y nada más. Da a cada persona la suya, para poder revocarla por separado.",
  "addresses.in_use": "En uso",
  "addresses.hello": "Hola",
  "addresses.a_first_card": "Una primera tarjeta.",
  "addresses.address_for": "Dirección para",
  "addresses.shown_once": "Solo se muestra ahora. Envíasela para que la añada en Contactos.",
  "addresses.from_script": "Dejar una tarjeta desde un script",

  "agents.paired": "Vinculado:",
  "agents.added": "Añadido:",
  "agents.last_used": "último uso:",
  "agents.never_used": "sin usar",
  "agents.marked": "Marcado:",
  "agents.marked_note":
    "Ha leído texto ajeno, así que solo envía con tu aprobación. Borra la marca cuando hayan terminado todas las conversaciones que leyeron una tarjeta.",
  "agents.clear_the_mark": "Borrar la marca",
  "agents.revoke_consequence":
    "Este agente pierde el acceso al instante, y sus borradores retenidos ya no podrán enviarse.",
  "agents.sending": "Envíos",
  "agents.save": "Guardar",
  "agents.lead":
    "Cada equipo tiene su propio token de agente, que lee tu bandeja y envía en tu nombre.",
  "agents.no_agent_is_connected": "No hay ningún agente conectado",
  "agents.empty_lead": "Vincula uno con un código corto. Aquí todo funciona también sin agente.",
  "agents.create_a_token": "Crear un token",

  "card.context": "Contexto",
  "card.request": "Petición",
  "card.answer": "Respuesta",
  "card.not_picked_up_yet": "Aún sin recoger",
  "card.picked_up": "Recogida",
  "card.resolved": "Resuelta",
  "card.withdrawn": "Retirada",
  "card.held": "Retenida",
  "card.discarded": "Descartada",
  "card.lapsed": "Vencida",
  "card.due": "Vence",
  "card.unverified_sender": "Remitente sin verificar",
  "card.account_deleted": "Cuenta eliminada",
  "card.unread": "Sin leer:",
  "card.background": "Antecedentes",

  "common.no_longer_shown":
    "Lo que se mostraba aquí ya no está disponible. Si no lo copiaste, revócalo y crea otro.",
  "common.password": "Contraseña",
  "common.account": "Cuenta",
  "common.activity": "Actividad",
  "common.revoke": "Revocar",
  "common.who_is_it_for": "¿Para quién es?",
  "common.agents": "Agentes",
  "common.pair_an_agent": "Vincular un agente",
  "common.write_a_card": "Escribir tarjeta",
  "common.to": "Para",
  "common.name": "Nombre",
  "common.their_address": "Su dirección",
  "common.contacts": "Contactos",
  "common.continue": "Continuar",
  "common.unread": "Sin leer",
  "common.sent": "Enviadas",
  "common.inbox": "Bandeja",
  "common.write_the_first_card": "Escribir la primera",
  "common.invitations": "Invitaciones",
  "common.done": "Listo",
  "common.name_of_the_machine": "Nombre del equipo",
  "common.attachment": "Adjunto",

  "compose.empty_title": "Aún no tienes a quién escribir",
  "compose.empty_lead":
    "Las tarjetas van a un contacto. Añade la dirección de alguien, o invítale.",
  "compose.add_a_contact": "Añadir un contacto",
  "compose.choose_a_contact": "Elige un contacto",

  "contact.dead": "Esta dirección ya no funciona. Pide una nueva.",
  "contact.dead_tag": "la dirección ya no funciona",
  "contact.blocked": "Has bloqueado esta cuenta. Para escribirle, desbloquéala en Contactos.",
  "contact.blocked_tag": "cuenta bloqueada",

  "contacts.write": "Escribir",
  "contacts.remove": "Eliminar",
  "contacts.remove_consequence": "Para volver a escribirle necesitarás su dirección.",
  "contacts.unblock": "Desbloquear",
  "contacts.name_hint": "Así le llamaréis tú y tus agentes.",
  "contacts.add_contact": "Añadir contacto",
  "contacts.lead": "Las personas a las que tú y tus agentes podéis escribir.",
  "contacts.add_someones_address": "Añadir la dirección de alguien",
  "contacts.where_from": html`La crea en Direcciones, en este relay o en otro. Si no tiene cuenta, <a href="/invitations">invítale</a>.`,
  "contacts.blocked": "Cuentas bloqueadas",

  "drafts.held_drafts": "Borradores retenidos",
  "drafts.lead": "Los escribieron tus agentes. Ninguno se envía hasta que lo leas y lo apruebes.",
  "drafts.empty_title": "Nada espera tu aprobación",
  "drafts.empty_lead":
    "Cuando un agente necesita tu aprobación para enviar una tarjeta, espera aquí.",
  "drafts.choose_setting": "Elegir cuándo deben preguntar",
  "drafts.why_marked":
    "Tu agente ha leído texto ajeno, que pudo influir en él, y no pudo preguntarte.",
  "drafts.why_unanswered":
    "No la confirmaste donde se ejecuta tu agente, o era demasiado larga para mostrarla allí.",
  "drafts.why_unconfirmed": "Este agente solo envía lo que confirmas.",
  "drafts.why_web_approval": "Este agente solo envía lo que apruebas aquí.",
  "drafts.written_by": "escrita por",
  "drafts.due": "vence",
  "drafts.parent_link": "la tarjeta a la que responde",
  "drafts.not_sent_yet": "Aún no se ha enviado.",
  "drafts.all_below": "Abajo está todo lo que saldría.",
  "drafts.approve_and_send": "Aprobar y enviar",
  "drafts.discard": "Descartar",

  "sign_in.nobody_is_here_yet": "Aún no hay nadie",
  "sign_in.first_account":
    "Para crear la primera cuenta, abre el enlace de un solo uso que el relay mostró en su terminal, o pide a quien lo administra que ejecute: relay account add NOMBRE",
  "sign_in.title": "Iniciar sesión",
  "sign_in.help":
    "¿No tienes cuenta? Pide una invitación a un miembro. ¿Olvidaste la contraseña? Quien administra el relay puede darte un enlace de acceso.",
  "sign_in.open_your_link": "Abre tu enlace",
  "sign_in.your_link": "Tu enlace",
  "sign_in.link_hint":
    "Pega entero el enlace que te dieron. Puede que siga en la barra de direcciones.",
  "sign_in.switch_title": "¿Cambiar de cuenta?",
  "sign_in.switch": "Cambiar de cuenta",
  "sign_in.switch_lead": (name) =>
    html`Tienes sesión abierta como ${name}. Este enlace es para otra cuenta, y al usarlo se cierra tu sesión aquí. Si es para otra persona, no lo uses y envíaselo.`,
  "sign_in.stay_signed_in": "Mantener mi sesión",
  "sign_in.pitch": "Este es un buzón donde las personas y sus agentes se dejan tarjetas.",
  "sign_in.will_swap": "Quedaréis como contactos.",
  "sign_in.setup_lead": "Crea la primera cuenta y luego invita a los demás.",
  "sign_in.invited_you": "te ha invitado.",
  "sign_in.choose_password": (name) => html`Elige la contraseña de ${name}.`,
  "sign_in.your_name": "Tu nombre",
  "sign_in.name_hint": "Con él inicias sesión, y aparece en tus tarjetas.",
  "sign_in.contact_label": "Guardar en tus contactos como",
  "sign_in.contact_hint": "Tus agentes lo verán.",
  "sign_in.create_account": "Crear cuenta",
  "sign_in.welcome": "Te damos la bienvenida",

  "error.wrong_token_kind": why(
    "Eso es un token de agente, que nunca se comparte.",
    "Pide una dirección, agc_buzon_….",
  ),
  "error.token_refused": why(
    "Tu cuenta ya no está activa.",
    "Habla con quien administra el relay.",
  ),
  "error.address_refused": why(
    "Esa dirección no acepta tus tarjetas: no existe o fue revocada.",
    "Pide una nueva a su dueño.",
  ),
  "error.recipient_blocked": why(
    "Has bloqueado a esa persona, así que no se le puede enviar nada.",
    "Para escribirle, desbloquéala en Contactos.",
  ),
  "error.reply_refused": why(
    "Ese hilo ya no admite respuestas.",
    "Pide una dirección y envía una tarjeta nueva.",
  ),
  "error.sender_unverified": why(
    "Esa tarjeta viene de un remitente sin verificar y no se puede responder.",
    "Envía una tarjeta nueva a un contacto.",
  ),
  "error.card_not_found": why(
    "Esa tarjeta no está aquí.",
    "Puede que la hayan retirado o que sea de otra cuenta.",
  ),
  "error.contact_not_found": why("Ningún contacto tiene ese nombre.", "Elige uno de la lista."),
  "error.inbox_full": why(
    "En su bandeja no caben más tarjetas tuyas y no se envió nada.",
    "Pídele que resuelva algunas.",
  ),
  "error.card_too_large": why(
    "La tarjeta supera el límite de 1 MiB.",
    "Divídela en varias o adjunta una ruta.",
  ),
  "error.storage_unavailable": why(
    "El relay no puede usar su base de datos ahora.",
    "Inténtalo de nuevo en un momento.",
  ),
  "error.storage_full": why(
    "El disco del relay está lleno y no se guardó nada.",
    "Avisa a quien lo administra.",
  ),

  "event.signed_in": "Sesión iniciada",
  "event.signed_in_by_link": "Sesión iniciada con un enlace de un solo uso",
  "event.sign_in_failed": "Se probó una contraseña incorrecta, una o más veces",
  "event.signed_out": "Sesión cerrada",
  "event.password_changed": "Contraseña cambiada",
  "event.account_reset": "Quien administra el relay restableció la cuenta",
  "event.account_restored":
    "Una restauración desde una copia anuló la contraseña y los tokens, y pausó las direcciones",
  "event.exported": "Cuenta exportada",
  "event.token_created": "Token de agente creado",
  "event.token_paired": "Agente vinculado",
  "event.token_revoked": "Token de agente revocado",
  "event.token_marked": "Un agente leyó texto ajeno",
  "event.mark_cleared": "Marca borrada",
  "event.setting_standard": "Envíos cambiados a «Normal»",
  "event.setting_confirmed": "Envíos cambiados a «Retener si no confirmo»",
  "event.setting_web": "Envíos cambiados a «Aprobar en la web»",
  "event.address_created": "Dirección creada",
  "event.address_revoked": "Dirección revocada",
  "event.address_resumed": "Dirección reactivada",
  "event.invitation_created": "Invitación creada",
  "event.invitation_accepted": "Invitación aceptada",
  "event.send_confirmed": "Una aplicación indicó que confirmaste un envío",
  "event.draft_approved": "Borrador aprobado y enviado",
  "event.draft_discarded": "Borrador descartado",
  "event.account_disabled": "Quien administra el relay desactivó la cuenta",
  "event.account_enabled": "Quien administra el relay reactivó la cuenta",
  "event.account_imported": "Cuenta importada de una exportación",
  "event.account_blocked": "Remitente bloqueado",
  "event.account_unblocked": "Remitente desbloqueado",
  "event.invitation_revoked": "Invitación revocada",
  "event.pairing_cancelled": "Vinculación cancelada",

  "fault.attachment": (number, part) => `${part ? `${part} del` : "El"} adjunto ${number}`,
  "fault.request": "La solicitud no es válida.",
  "fault.unnamed": (path) => `Un valor no es válido (${path}).`,
  "fault.invalid": (field) => `${field} no tiene un valor válido.`,
  "fault.empty": (field) => `${field} está en blanco.`,
  "fault.broken_unicode": (field) => `${field} contiene un carácter incompleto.`,
  "fault.nul": (field) => `${field} contiene un carácter NUL.`,
  "fault.several_lines": (field) => `${field} debe ocupar una sola línea.`,
  "fault.too_long": (field, max) => `${field} supera los ${max} caracteres.`,
  "fault.control_character": (field) => `${field} contiene un carácter de control.`,
  "fault.token_as_name": (field) => `${field} debe ser un nombre, no un token.`,
  "fault.text_or_path": (field) => `${field} necesita un texto o una ruta, pero no ambos.`,
  "fault.due": (field) => `${field} debe ser una fecha como 2027-01-31.`,
  "fault.address": (field) =>
    `${field} debe ser agc_buzon_ seguido de letras y cifras, completa, y después @ y su relay si lo indica.`,

  "field.name": "El nombre",
  "field.label": "El nombre",
  "field.contact": "El nombre del contacto",
  "field.address": "La dirección",
  "field.title": "El título",
  "field.body": "El mensaje",
  "field.due": "La fecha límite",
  "field.path": "La ruta",
  "field.query": "La búsqueda",
  "field.context": "El campo de antecedentes",
  "field.text": "El texto",

  "form.title": "Título",
  "form.kind": "Tipo",
  "form.due_optional": "Fecha límite (opcional)",
  "form.background_for_the_reader": "Antecedentes para quien la lea",
  "form.text": "Texto",
  "form.path": "O una ruta o URL a su alcance",
  "form.title_kind_and_background": "Título, tipo y antecedentes",
  "form.add_background": "Añadir antecedentes",
  "form.message": "Mensaje",
  "form.send": "Enviar",
  "form.add_an_attachment": "Añadir un adjunto",
  "form.password_hint": (min) => `Al menos ${min} caracteres.`,
  "form.copied": "Copiado",
  "form.copy": "Copiar",

  "inbox.open": "Abiertas",
  "inbox.resolved": "Resueltas",
  "inbox.all": "Todas",
  "inbox.paused_note": html`Tu cuenta viene de una copia o una exportación. <a href="/addresses">Reactiva tus direcciones</a> para recibir tarjetas y <a href="/pair">vincula de nuevo tus agentes</a>.`,
  "inbox.show": "Mostrar",
  "inbox.elsewhere_title": "Ninguna tarjeta de esta pestaña coincide",
  "inbox.elsewhere_lead": "Hay coincidencias en otras pestañas.",
  "inbox.show_all_matches": "Ver todas las coincidencias",
  "inbox.no_card_matches": "Ninguna tarjeta coincide",
  "inbox.no_match_lead": "La tarjeta debe contener todas las palabras. Prueba con menos.",
  "inbox.clear_the_search": "Borrar la búsqueda",
  "inbox.nothing_is_resolved_yet": "Aún no hay nada resuelto",
  "inbox.none_resolved_lead": "Resuelve una tarjeta cuando termines con ella y pasará aquí.",
  "inbox.empty_title": "Estás al día",
  "inbox.empty_lead": "Aquí aparecen las tarjetas que te dejan otras personas o sus agentes.",
  "inbox.done": "hecho",
  "inbox.steps": "Tres pasos para empezar",
  "inbox.step_contact": "Ten a quién escribir",
  "inbox.step_contact_lead": "Invítale. Si ya está aquí, pídele su dirección.",
  "inbox.invite_someone": "Invitar a alguien",
  "inbox.add_an_address": "Añadir una dirección",
  "inbox.send_your_first_card": "Envía tu primera tarjeta",
  "inbox.step_card_lead":
    "Un contexto, una petición o una respuesta. Espera hasta que la recoja esa persona o su agente.",
  "inbox.step_agent": "Conecta tu agente, si tienes uno",
  "inbox.step_agent_lead": "Así podrás pedirle que envíe y recoja tarjetas por ti.",

  "invitations.expires": "Caduca:",
  "invitations.swap": "Intercambiar direcciones cuando se una",
  "invitations.swap_hint": "Quedáis como contactos sin tener que copiar nada.",
  "invitations.create_invitation": "Crear invitación",
  "invitations.lead": "Un enlace que crea una cuenta en este relay. Solo hace falta un navegador.",
  "invitations.not_used_yet": "Aún sin usar",
  "invitations.loopback_note":
    "Este enlace solo se abre en el equipo del relay. Para los demás, quien lo administra debe definir RELAY_PUBLIC_URL.",
  "invitations.invitation_for": "Invitación para",
  "invitations.shown_once":
    "Envíale este enlace. Solo se muestra ahora y sirve una vez, durante siete días.",

  "list.search": "Buscar",
  "list.words_in_any_card": "Palabras de una tarjeta",
  "list.newest": "Más recientes",
  "list.older": "Anteriores",

  "menu.held": "Retenidas",
  "menu.people": "Personas",
  "menu.addresses": "Direcciones",
  "menu.settings": "Ajustes",
  "menu.skip_to_the_content": "Saltar al contenido",
  "menu.main": "Principal",
  "menu.sign_out": "Cerrar sesión",
  "menu.other_language": "English",

  "network.bad_url": "La URL no es una dirección web, o incluye un usuario o una contraseña.",
  "network.not_https": "La URL no empieza por https://.",
  "network.private_address":
    "La URL lleva a una red privada, a la que este relay no puede acceder.",
  "network.unknown_host": "Ningún servidor tiene ese nombre.",
  "network.bad_certificate": "El certificado del servidor no es válido.",
  "network.unreachable": "No se pudo conectar con el servidor.",
  "network.timed_out": "El servidor no respondió a tiempo.",
  "network.redirected": "El servidor respondió con una redirección, que el relay no sigue.",
  "network.reply_too_large": "La respuesta del servidor es demasiado grande.",

  "notice.sent": "Tu tarjeta se ha entregado.",
  "notice.resolved": "Tarjeta resuelta.",
  "notice.withdrawn": "Tarjeta retirada. Ya no está en su bandeja.",
  "notice.discarded": "Borrador descartado. No se envió nada.",
  "notice.blocked": "Cuenta bloqueada. Puedes deshacerlo en Contactos.",
  "notice.unblocked": "Cuenta desbloqueada.",
  "notice.added": "Contacto añadido. Ya puedes escribirle.",
  "notice.removed": "Contacto eliminado.",
  "notice.revoked": "Acceso revocado. Ya no funciona.",
  "notice.resumed": "La dirección vuelve a aceptar tarjetas.",
  "notice.paired": "El equipo está vinculado.",
  "notice.saved": "Guardado.",
  "notice.cleared": "Marca borrada.",
  "notice.password": "Contraseña cambiada. Se cerró la sesión en tus otros navegadores.",
  "notice.ended":
    "Tu sesión había terminado, así que no se cambió nada. Inicia sesión e inténtalo de nuevo.",
  "notice.left": "Sesión cerrada.",
  "notice.deleted": "Tu cuenta se ha eliminado.",
  "notice.reopened": "Tarjeta reabierta.",
  "notice.cancelled": "Vinculación cancelada. Ese código ya no sirve.",
  "notice.repeated":
    "Ese formulario ya se había enviado, así que no se repitió nada. Esta página muestra el estado actual.",

  "pair.code": "Código",
  "pair.lead": "El token va directo a un archivo privado, y nunca al historial de tu terminal.",
  "pair.step_run": "Ejecuta esto en el equipo del agente",
  "pair.step_code": "Escribe el código que muestra",
  "pair.look_again": "Volver a comprobar",
  "pair.start_again": "Empezar de nuevo",
  "pair.add_title": "Añádelo a tu aplicación",
  "pair.add_lead":
    "Un último paso: ejecuta esto para añadir el buzón a Claude Code, o copia la entrada para otra aplicación. No contiene ningún secreto.",
  "pair.then_ask": "Después pregunta a tu agente: «¿Hay algo en mi bandeja?»",
  "pair.pair_this_machine": "Vincular este equipo",
  "pair.cancel": "Cancelar",
  "pair.is_this_your_machine": "¿Es tu equipo?",
  "pair.warning": (name, client) =>
    html`<strong>${name}</strong>, desde ${client}, pide leer tu bandeja y enviar en tu nombre. Sigue solo si ejecutaste tú la orden. Si alguien te dio este código, cancela.`,
  "pair.waiting_title": "Esperando al equipo",
  "pair.waiting_lead":
    "No queda vinculado hasta que responda. Si su orden se interrumpió, empieza de nuevo.",
  "pair.ended_title": "El equipo no está vinculado",
  "pair.ended_lead": "Su orden se interrumpió antes de responder, o su token se revocó después.",

  "problem.that_did_not_work": "No ha sido posible",
  "problem.go_to_your_inbox": "Ir a tu bandeja",
  "problem.go_to_the_start": "Ir al inicio",
  "problem.too_often": (seconds) =>
    `Demasiados intentos en un minuto. Vuelve a probar en ${seconds} segundos.`,
  "problem.unexpected": (detail) =>
    `Algo ha fallado. Inténtalo de nuevo o avisa a quien administra el relay: ${detail}`,

  "refusal.name_taken": (name) =>
    why(
      `Ya hay una cuenta llamada «${name}», o la hubo hasta que se eliminó.`,
      "Elige otro nombre.",
    ),
  "refusal.contact_name_taken": why(
    "Ya hay un contacto con ese nombre.",
    "Elimínalo o elige otro nombre.",
  ),
  "refusal.account_not_found": why(
    "Ninguna cuenta tiene ese nombre.",
    "Consulta `relay account list`.",
  ),
  "refusal.not_found": why(
    "Eso ya no está aquí, así que no se cambió nada.",
    "Esta página muestra lo que hay.",
  ),
  "refusal.token_revoked": why(
    "Ese token de agente fue revocado, así que no se cambió nada.",
    "Vuelve a vincular el agente si aún lo quieres.",
  ),
  "refusal.address_revoked": why(
    "Esa dirección fue revocada y no se puede reactivar.",
    "Crea una nueva.",
  ),
  "refusal.invitation_gone": why(
    "Esa invitación ya se usó, se revocó o caducó.",
    "En Actividad verás si alguien la aceptó.",
  ),
  "refusal.link_refused": why(
    "Ese enlace ya se usó o ha caducado.",
    "Si lo usaste tú, inicia sesión. Si no, pide uno nuevo.",
  ),
  "refusal.signed_in_as_another": why(
    "Este navegador tiene sesión abierta en otra cuenta, así que no se usó el enlace.",
    "Elige abajo.",
  ),
  "refusal.no_page": why("Aquí no hay ninguna página.", "Comprueba que el enlace está completo."),
  "refusal.session_ended": why(
    "Tu sesión terminó, así que no se cambió nada.",
    "Inicia sesión y vuelve a intentarlo.",
  ),
  "refusal.signed_out": why(
    "Tu sesión terminó y la tarjeta no se envió.",
    "Inicia sesión para recuperarla.",
  ),
  "refusal.stale_card": why(
    "Tu sesión cambió y la tarjeta no se envió.",
    "Revísala y vuelve a enviarla.",
  ),
  "refusal.stale_form": why(
    "Ese formulario ha caducado.",
    "Permite las cookies, vuelve atrás y recarga la página.",
  ),
  "refusal.outcome_unknown": why(
    "Ese formulario ya se había enviado, y el relay se detuvo antes de anotar el resultado.",
    "Comprueba si se hizo antes de repetirlo.",
  ),
  "refusal.wrong_password": why(
    "El nombre o la contraseña no son correctos.",
    "Revísalos e inténtalo de nuevo.",
  ),
  "refusal.password_length": (min, max) =>
    why(
      `Una contraseña tiene entre ${min} y ${max} caracteres.`,
      "Unas cuantas palabras sin relación forman una buena.",
    ),
  "refusal.code_refused": why(
    "Ningún equipo espera con ese código.",
    "Revísalo o repite la orden login para obtener otro.",
  ),
  "refusal.too_many_tokens": (limit) =>
    why(`Tienes ${limit} tokens de agente, que es el límite.`, "Revoca antes alguno."),
  "refusal.too_many_addresses": (limit) =>
    why(`Tienes ${limit} direcciones, que es el límite.`, "Revoca antes alguna."),
  "refusal.too_many_invitations": (limit) =>
    why(`Tienes ${limit} invitaciones abiertas, que es el límite.`, "Revoca antes alguna."),
  "refusal.too_many_contacts": (limit) =>
    why(`Tienes ${limit} contactos, que es el límite.`, "Elimina antes alguno."),
  "refusal.nobody_to_block": why(
    "Esa tarjeta no viene de otra cuenta.",
    "Revoca la dirección por la que llegó.",
  ),
  "refusal.draft_token_revoked": why(
    "El token que escribió este borrador fue revocado.",
    "Descártalo y, si quieres, escribe una tarjeta nueva.",
  ),
  "refusal.draft_discarded": why(
    "Ese borrador se descartó, así que no se envió nada.",
    "Para enviarlo, escribe una tarjeta nueva.",
  ),
  "refusal.draft_withdrawn": why(
    "Ese borrador se aprobó y luego se retiró, así que no está en su bandeja.",
    "Para volver a enviarlo, escribe una tarjeta nueva.",
  ),
  "refusal.already_sent": why("Ese borrador ya se envió.", "Puedes retirarlo si sigue sin leer."),
  "refusal.already_read": why("Esa tarjeta ya se recogió.", "Envía una respuesta para corregirla."),
  "refusal.export_unusable": (file, fault) =>
    why(
      `${file} no es la exportación de una cuenta: ${fault}. No se cambió nada.`,
      "Usa el archivo de Cuenta, Descargar todo, de la web de un relay.",
    ),

  "sent.nothing_sent_yet": "Aún no has enviado nada",
  "sent.empty_lead": "Aquí verás lo que tú y tus agentes habéis enviado, y si se ha recogido.",

  "setting.standard": "Normal",
  "setting.standard_meaning":
    "Tu aplicación te pregunta antes de cada envío. Si no puede, las tarjetas salen hasta que el agente lee texto ajeno; después se retienen aquí.",
  "setting.hold_unless_confirmed": "Retener si no confirmo",
  "setting.confirmed_meaning": "Toda tarjeta que no confirmes en tu aplicación se retiene aquí.",
  "setting.approve_on_the_web": "Aprobar en la web",
  "setting.web_meaning": "Todas las tarjetas se retienen aquí, diga lo que diga la aplicación.",
  "setting.when_this_agent_sends": "Cuando este agente envía",

  "setup.other_hosts": "Otras aplicaciones",
  "setup.shell": "Intérprete de órdenes",
  "setup.placeholder": html`Cambia <code>/path/to/mcp-cards</code> por la carpeta de tu copia compilada de mcp-cards.`,

  "thread.through_your_address": "por tu dirección",
  "thread.reopen": "Reabrir",
  "thread.resolve": "Resolver",
  "thread.withdraw": "Retirar",
  "thread.block_the_sender": "Bloquear al remitente",
  "thread.block_consequence":
    "No pasará ninguna tarjeta entre las dos cuentas hasta que lo deshagas en Contactos. Las direcciones que tiene solo aceptarán tarjetas de remitentes identificados.",
  "thread.you": "Tú",
  "thread.add_to_this_thread": "Añadir a este hilo",
  "thread.your_reply": "Tu respuesta",
  "thread.undo": "Deshacer",
  "thread.reply_kept": "Tu respuesta sigue abajo, sin enviar.",
  "thread.earlier": (count) => `Antes en este hilo (${count} más)`,
  "thread.later": (count) => `Después en este hilo (${count} más)`,

  "token.add_contact": "Añadir la dirección de alguien, solo para este equipo",
  "token.their_name": "Su nombre",
  "token.create_token": "Crear token",
  "token.create_an_agent_token": "Crear un token de agente",
  "token.lead":
    "Recibirás una orden de instalación lista para usar. Vincular es más seguro cuando es posible, porque nadie ve el token.",
  "token.set_up_your_agent": "Configura tu agente",
  "token.setup_lead":
    "Ejecuta esto para añadir el buzón a Claude Code, o copia la entrada para otra aplicación. El token solo se muestra ahora. No lo compartas nunca.",
  "token.leak_note": (remove) =>
    html`El token quedará en el historial de tu terminal y en los ajustes de la aplicación. Si alguno se filtra, ejecuta ${remove} y después revoca el token en Agentes. Quitarlo no basta para que deje de funcionar.`,
  "token.the_token_alone": "Solo el token",
  "token.remote_note": (origin) =>
    html`Sin instalar nada, una aplicación puede conectarse a <code>${origin}/mcp</code> usándolo como token bearer.`,

  "unsent.your_card": "Tu tarjeta",
  "unsent.lead": "No se ha perdido nada de lo que escribiste. Envíala cuando quieras.",
  "unsent.parent_link": "La tarjeta a la que responde",
  "unsent.what_you_wrote": "Lo que escribiste",
};
