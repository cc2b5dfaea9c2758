import { html } from "@mcp-cards/core";
import { deleteAccount } from "../../accounts/deletion.js";
import { exportAccount } from "../../accounts/export.js";
import { endSession, listSessions, newSessionSecret } from "../../accounts/sessions.js";
import { changePassword, confirmPassword } from "../../accounts/signing-in.js";
import { tag } from "../parts/card.js";
import { button, currentPassword, form, inlineForm, newPassword, submit } from "../parts/forms.js";
import { item, items } from "../parts/lists.js";
import { named, time } from "../parts/text.js";
import { action, type MemberVisit, type Page, type Route, view } from "../visit.js";

async function accountPage(visit: MemberVisit): Promise<Page> {
  const { t, relay, person, session, field } = visit;
  const browsers = (await listSessions(relay, person)).map(({ hash, client, created_at }) =>
    item(
      client,
      html`${t("Since", "Desde:")} ${time(visit, created_at)}`,
      hash === session.hash
        ? tag(t("This browser", "Este navegador"))
        : button(visit, `/sessions/${hash}/end`, t("Sign it out", "Cerrar su sesión")),
    ),
  );
  const password = form(visit, "/account/password", [
    html`<input hidden autocomplete="username" value="${session.name}"><div class="pair">${[
      currentPassword("current", t("Current password", "Contraseña actual")),
      newPassword(visit, t("New password", "Contraseña nueva")),
    ]}</div>`,
    submit(t("Change password", "Cambiar contraseña"), ""),
  ]);
  const deletion = inlineForm(visit, "/account/delete", [
    currentPassword(
      "confirmation",
      t("Your password, to confirm", "Tu contraseña, para confirmar"),
    ),
    submit(t("Delete for ever", "Eliminar para siempre"), "danger"),
  ]);
  const body = html`<h1>${named(session.name)}</h1>${items(t("Where you are signed in", "Dónde tienes sesión abierta"), browsers)}
    <h2>${t("Password", "Contraseña")}</h2>${password}
    <h2>${t("Export", "Exportar")}</h2><p class="lead">${t(
      "One JSON file with your cards, contacts and activity. It holds no token, address or password of yours.",
      "Un archivo JSON con tus tarjetas, contactos y actividad. No contiene tus tokens, direcciones ni contraseña.",
    )}</p>${button(visit, "/account/export", t("Download everything", "Descargar todo"))}
    <h2>${t("Delete the account", "Eliminar la cuenta")}</h2><p class="lead">${t(
      "Your inbox, drafts, contacts, addresses and tokens go for ever. The people who wrote to you or got your cards keep those, and nobody can take your name.",
      "Tu bandeja, borradores, contactos, direcciones y tokens desaparecen para siempre. Quienes te escribieron o recibieron tus tarjetas las conservan, y nadie podrá usar tu nombre.",
    )}</p><details class="careful" ${field("confirmation") && html`open`}><summary>${t("Delete my account", "Eliminar mi cuenta")}…</summary>${deletion}</details>`;
  return { title: t("Account", "Cuenta"), section: "/account", body };
}

export const accountRoutes: Route[] = [
  view("/account", accountPage),
  action("/sessions/:id/end", accountPage, async ({ relay, person, id }) => {
    await endSession(relay, person, id);
    return { to: "/account", notice: "left" };
  }),
  action("/account/password", accountPage, async ({ relay, session, field, client }) => {
    await confirmPassword(relay, session, field("current"), client);
    const secret = await changePassword(relay, session, field("password"), client);
    return { to: "/account", notice: "password", secret };
  }),
  action("/account/export", accountPage, async ({ relay, session, client }) => ({
    fileName: `cards-${new Date().toISOString().slice(0, 10)}.json`,
    chunks: await exportAccount(relay, session, client.description),
  })),
  action("/account/delete", accountPage, async ({ relay, session, field, client }) => {
    await deleteAccount(
      relay,
      await confirmPassword(relay, session, field("confirmation"), client),
    );
    return { to: "/sign-in", notice: "deleted", secret: newSessionSecret() };
  }),
];
