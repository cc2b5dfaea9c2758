/**
 * The page's one script. It listens on the document, so the MCP Apps view runs it before a card
 * has arrived, and calls `card.start()` for each one.
 */
export const PAGE_SCRIPT = `
const card = (() => {
  const one = (selector) => document.querySelector(selector);
  const folds = (state = "") => [...document.querySelectorAll("details" + state)];
  const setOpen = (list, open) => { for (const fold of list) fold.open = open; };
  let queued = false;
  const relabel = () => {
    queued = false;
    const button = one(".unfold");
    if (!button) return;
    button.hidden = !one("details");
    button.textContent = one("details:not([open])") ? "Expand all" : "Collapse all";
  };
  const reveal = (hash) => {
    let id = hash.slice(1);
    try { id = decodeURIComponent(id); } catch {}
    const target = id.startsWith("tab=")
      ? one("[data-tab='" + CSS.escape(id.slice(4)) + "']")
      : document.getElementById(id) ?? document.getElementById(id.toLowerCase());
    const panel = target?.closest(".panel");
    if (!panel) return;
    one(".flip").checked = true;
    one("[name=tab][value=" + panel.dataset.tab + "]").checked = true;
    for (let at = target; at !== panel; at = at.parentElement) if (at.matches("details")) at.open = true;
    const panelScrolls = one(".embedded") && !one("[name=expanded]").checked;
    if (!panelScrolls) (target === panel && !one("[name=expanded]").checked ? one("main") : target).scrollIntoView();
    else if (target !== panel) {
      // Not scrollIntoView, which would also scroll a host's conversation.
      let top = 0;
      for (let at = target; at && at !== panel; at = at.offsetParent) top += at.offsetTop;
      panel.scrollTop = top;
    }
  };
  const plain = (text) => text.toLowerCase().replace(/\\P{M}\\p{M}{0,9}/gu, (one) => one.normalize("NFKD")).replace(/[\\u0300-\\u036f]/g, "");
  const texts = new WeakMap();
  addEventListener("input", ({ target }) => {
    if (!target.matches(".search input")) return;
    const words = plain(target.value).match(/\\S+/g) ?? [];
    const facts = [...document.querySelectorAll(".memory li")];
    for (const fact of facts) {
      if (!texts.has(fact)) texts.set(fact, plain(fact.textContent));
      fact.hidden = !words.every((word) => texts.get(fact).includes(word));
    }
    for (const batch of document.querySelectorAll(".memory ul")) batch.hidden = !batch.querySelector("li:not([hidden])");
    const count = (list) => list.length.toLocaleString("en");
    one(".search output").value = words.length ? count(facts.filter((fact) => !fact.hidden)) + " of " + count(facts) : "";
  });
  addEventListener("click", ({ target }) => {
    if (target.closest(".unfold")) setOpen(folds(), Boolean(one("details:not([open])")));
    if (target.matches("[name=expanded]")) setOpen(folds(), target.checked);
    // A tab that is chosen far down a long one opens at its own start.
    if (target.matches("[name=tab]") && one(".card").getBoundingClientRect().top < 0) one(".card").scrollIntoView();
    const link = target.closest("a[href^='#']");
    if (link) reveal(link.getAttribute("href"));
  });
  addEventListener("toggle", () => {
    if (!queued) setTimeout(relabel);
    queued = true;
  }, true);
  addEventListener("hashchange", () => reveal(location.hash));
  let closed = [];
  addEventListener("beforeprint", () => setOpen((closed = folds(":not([open])")), true));
  addEventListener("afterprint", () => setOpen(closed, false));
  return { start() { one(".search")?.removeAttribute("hidden"); relabel(); reveal(location.hash); } };
})();
card.start();
`;
