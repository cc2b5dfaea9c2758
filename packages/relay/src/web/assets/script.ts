/** Comforts only: every page works without it. */
export const SCRIPT = `"use strict";
const all = (selector) => [...document.querySelectorAll(selector)];
const language = document.documentElement.lang;
const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;

function localiseTimes() {
  const now = new Date();
  for (const element of all("time")) {
    const date = new Date(element.dateTime);
    const day = { month: "short", day: "numeric", year: date.getFullYear() === now.getFullYear() ? undefined : "numeric" };
    const hour = { hour: "numeric", minute: "2-digit" };
    const brief = date.toDateString() === now.toDateString() ? hour : day;
    element.textContent = date.toLocaleString(locale, element.matches(".cards a > time") ? brief : { ...day, ...hour });
    element.title = date.toLocaleString(locale, { dateStyle: "full", timeStyle: "long" });
  }
}
localiseTimes();

for (const button of all("[data-copied]")) {
  const label = button.textContent;
  button.hidden = false;
  button.addEventListener("click", async () => {
    const text = button.previousElementSibling;
    try {
      await navigator.clipboard.writeText(text.textContent);
    } catch {
      getSelection().selectAllChildren(text);
      if (!document.execCommand("copy")) return;
    }
    button.textContent = button.dataset.copied;
    setTimeout(() => (button.textContent = label), 2000);
  });
}

// A reload then repeats neither the notice nor the form that made a secret.
const address = new URL(location.href);
if (address.searchParams.has("done") || document.querySelector(".copyable")) {
  address.searchParams.delete("done");
  history.replaceState(null, "", address);
}

function openLink() {
  const field = document.querySelector("[data-from-fragment]");
  if (!field || !location.hash) return;
  field.value = location.hash;
  field.form.submit();
}
openLink();
addEventListener("hashchange", openLink);

addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.target.matches("textarea"))
    event.target.form.requestSubmit();
});

const title = document.title;
function showUnreadInTitle() {
  const badge = document.querySelector("[data-count=unread]");
  document.title = badge.hidden ? title : "(" + badge.textContent + ") " + title;
}

async function refreshList() {
  const list = document.querySelector("[data-refreshed]");
  if (!list || list.contains(document.activeElement)) return;
  const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  list.replaceWith(page.querySelector("[data-refreshed]") ?? list);
  localiseTimes();
}

let timer;
async function refreshCounts() {
  clearTimeout(timer);
  timer = setTimeout(refreshCounts, document.hidden ? 60000 : 5000);
  const response = await fetch("/counts", { redirect: "manual" }).catch(() => undefined);
  if (response?.type === "opaqueredirect") clearTimeout(timer);
  if (!response?.ok) return;
  const counts = await response.json();
  const changed = all("[data-count]").filter((badge) => badge.textContent !== String(counts[badge.dataset.count]));
  for (const badge of changed) {
    badge.textContent = counts[badge.dataset.count];
    badge.hidden = badge.textContent === "0";
  }
  showUnreadInTitle();
  if (changed.length > 0) await refreshList();
}

if ("live" in document.body.dataset) {
  showUnreadInTitle();
  timer = setTimeout(refreshCounts, 5000);
  document.addEventListener("visibilitychange", refreshCounts);
}
`;
