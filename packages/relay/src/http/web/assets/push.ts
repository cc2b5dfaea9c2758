/** Shows each push, and opens its link. It handles no fetch, so it caches no page. */
export const SERVICE_WORKER = `"use strict";
addEventListener("install", () => skipWaiting());

addEventListener("push", (event) => {
  const { id, title, body, url } = event.data.json();
  // With the tag, a notice that was sent twice shows once.
  event.waitUntil(registration.showNotification(title, { body, tag: id, icon: "/assets/icon.svg", data: url }));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(clients.openWindow(location.origin + new URL(event.notification.data).pathname));
});
`;

/** An iPhone takes a push only for a site on its Home Screen, which needs this. */
export const MANIFEST = JSON.stringify({
  name: "Card Relay",
  short_name: "Cards",
  start_url: "/",
  scope: "/",
  display: "standalone",
  background_color: "#eae8e3",
  theme_color: "#eae8e3",
  icons: [{ src: "/assets/icon.svg", sizes: "any", type: "image/svg+xml" }],
});

/** Follows the screen's script. Web Push is the one thing that cannot work without it. */
export const PUSH_SCRIPT = `
for (const field of all("[name=zone]")) field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

async function subscribe(key) {
  await navigator.serviceWorker.register("/assets/worker.js", { scope: "/" });
  const { pushManager } = await navigator.serviceWorker.ready;
  const wanted = Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (one) => one.charCodeAt(0));
  // A browser keeps one subscription for a site, and a restored relay may have another key.
  const old = await pushManager.getSubscription();
  if (old && new Uint8Array(old.options.applicationServerKey).join() !== wanted.join()) await old.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: wanted });
}

const pushForm = document.querySelector("[data-push]");
if (pushForm && navigator.serviceWorker && window.PushManager && window.Notification) {
  const [problem, button] = pushForm.querySelectorAll("[data-problem], button");
  problem.setAttribute("role", "alert");
  pushForm.hidden = false;
  document.querySelector("[data-no-push]").hidden = true;
  pushForm.addEventListener("submit", async (event) => {
    event.preventDefault();
    button.disabled = true;
    const isAllowed = (await Notification.requestPermission()) === "granted";
    const subscription = isAllowed && (await subscribe(pushForm.dataset.push).catch(() => undefined));
    button.disabled = false;
    if (subscription) {
      pushForm.elements.subscription.value = JSON.stringify(subscription);
      return pushForm.submit();
    }
    problem.textContent = problem.dataset[isAllowed ? "failed" : "denied"];
    problem.hidden = false;
  });
}

// The push service may still hold a notice from before the sign-out.
if (document.querySelector("[data-signed-out]"))
  navigator.serviceWorker?.getRegistration().then((worker) => worker?.unregister());
`;
