/** What a page says after a change. Only a key travels in the URL, so no link can word one. */
export const NOTICES = {
  sent: ["Your card was delivered.", "Tu tarjeta se ha entregado."],
  resolved: ["Card resolved.", "Tarjeta resuelta."],
  withdrawn: ["Card withdrawn.", "Tarjeta retirada."],
  discarded: ["Draft discarded. Nothing was sent.", "Borrador descartado. No se envió nada."],
  blocked: ["Blocked. You can undo it below.", "Cuenta bloqueada. Puedes deshacerlo abajo."],
  unblocked: ["Unblocked.", "Cuenta desbloqueada."],
  added: ["Contact added. You can write to them now.", "Contacto añadido. Ya puedes escribirle."],
  removed: ["Contact removed.", "Contacto eliminado."],
  revoked: ["Revoked. It no longer works.", "Acceso revocado. Ya no funciona."],
  resumed: ["The address takes cards again.", "La dirección vuelve a aceptar tarjetas."],
  paired: ["The machine is paired.", "El equipo está vinculado."],
  saved: ["Saved.", "Guardado."],
  cleared: ["Mark cleared.", "Marca borrada."],
  password: [
    "Password changed. Your other browsers were signed out.",
    "Contraseña cambiada. Se cerró la sesión en tus otros navegadores.",
  ],
  ended: [
    "Your sign-in had ended, so nothing was changed. Sign in and try again.",
    "Tu sesión había terminado, así que no se cambió nada. Inicia sesión e inténtalo de nuevo.",
  ],
  left: ["Signed out.", "Sesión cerrada."],
  deleted: ["Your account was deleted.", "Tu cuenta se ha eliminado."],
} satisfies Record<string, [english: string, spanish: string]>;

export type Notice = keyof typeof NOTICES;
