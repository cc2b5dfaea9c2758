/** Progressive enhancement: every page works without it. */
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

// Back to a form brings its one-time keys back too, so that sending it again does nothing more.
const state = history.state ?? {};
const wentBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
const nameOf = (field) => field.form.getAttribute("action") + " " + field.name;
for (const key of all("form:is(.stack, .inline) :is([name=once], [name=key])")) {
  if (wentBack) key.value = state[nameOf(key)] ?? key.value;
  state[nameOf(key)] = key.value;
}

// A reload then does not repeat the notice.
const address = new URL(location.href);
for (const part of ["done", "card"]) address.searchParams.delete(part);
history.replaceState(state, "", address);

// What is typed in one form outlasts a button of another, such as the language's.
const typed = () => all("main form[method=post] input:not([type=hidden], [type=password], [hidden])");
const isChoice = (field) => field.type === "radio" || field.type === "checkbox";
const keyOf = (field) => nameOf(field) + (isChoice(field) ? " " + field.value : "");
const kept = JSON.parse(sessionStorage.typed ?? "{}");
sessionStorage.removeItem("typed");
for (const field of typed().filter((one) => keyOf(one) in kept)) {
  field[isChoice(field) ? "checked" : "value"] = kept[keyOf(field)];
  field.closest("details")?.setAttribute("open", "");
}
addEventListener("submit", ({ target }) => {
  if (target.getAttribute("action") === "/sign-out") return;
  const isChanged = (field) => (isChoice(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue);
  const others = typed().filter((field) => field.form !== target && isChanged(field));
  sessionStorage.typed = JSON.stringify(Object.fromEntries(others.map((field) => [keyOf(field), isChoice(field) ? field.checked : field.value])));
});

if (document.querySelector("[data-waiting]")) setTimeout(() => location.reload(), 2000);

function openLink() {
  const field = document.querySelector("[data-from-fragment]");
  if (!field || !location.hash || location.hash === "#main") return;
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

let listed = document.body.dataset.live;
async function refreshList(version) {
  const list = document.querySelector("[data-refreshed]");
  if (!list || version === listed) return;
  const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  const fresh = page.querySelector("[data-refreshed]");
  if (!fresh) return;
  const focused = list.contains(document.activeElement) && document.activeElement.href;
  list.replaceWith(fresh);
  [...fresh.querySelectorAll("a")].find((link) => link.href === focused)?.focus();
  listed = page.body.dataset.live;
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
  for (const badge of all("[data-count]")) {
    badge.textContent = counts[badge.dataset.count];
    badge.hidden = badge.textContent === "0";
  }
  showUnreadInTitle();
  await refreshList(counts.version);
}

if ("live" in document.body.dataset) {
  showUnreadInTitle();
  timer = setTimeout(refreshCounts, 5000);
  document.addEventListener("visibilitychange", refreshCounts);
}
`;
