// @ts-check
// Signing in by a link, signing out, and keeping a page up to date. Every page also works without it.
"use strict";
{
  const draftPrefix = "judge draft ";
  const otherTabs = new BroadcastChannel(`judge ${document.body.dataset.base}`);

  const forgetDrafts = () => {
    for (const storage of [localStorage, sessionStorage])
      for (const key of Object.keys(storage)) if (key.startsWith(draftPrefix)) storage.removeItem(key);
  };

  /** @param {HTMLFormElement} form */
  const signInByLink = (form) => {
    const field = form.elements.namedItem("token");
    if (!(field instanceof HTMLInputElement) || location.hash.length < 2) return;
    field.value = location.hash.slice(1);
    history.replaceState(null, "", location.pathname);
    if (!form.hasAttribute("data-asks")) form.submit();
  };

    /**
   * @param {Element} region
   * @param {string} html
   */
  const replaceKeepingFocus = (region, html) => {
    const stops = () => Array.from(region.querySelectorAll("a, button, [tabindex]"));
    const place = stops().findIndex((stop) => stop === document.activeElement);
    const scrolled = region.querySelector(".board")?.scrollLeft ?? 0;
    region.innerHTML = html;
    region.querySelector(".board")?.scrollTo(scrolled, 0);
    const stop = stops()[place];
    if (stop instanceof HTMLElement) stop.focus({preventScroll: true});
  };

    /**
   * Asks for the region again for as long as it names a pause, at once on the event "refresh", and no more after
   * "halt". A server that does not answer may be restarting.
   * @param {Element} region
   */
  const keepLive = (region) => {
    let [shown, failures, timer, turn] = ["", 0, 0, 0];
    const ask = async () => {
      const own = ++turn;
      clearTimeout(timer);
      const address = new URL(region.getAttribute("data-address") ?? location.href, location.href);
      address.searchParams.set("part", region.getAttribute("data-live") || "live");
      const response = await fetch(address.href).catch(() => null);
      if (response && [401, 403, 404].includes(response.status)) return location.replace(location.href.split("#")[0]);
      const html = response?.ok ? await response.text().catch(() => "") : "";
      if (own !== turn) return;
      failures = html ? 0 : failures + 1;
      if (html && html !== shown) {
        replaceKeepingFocus(region, (shown = html));
        region.dispatchEvent(new Event("shown"));
      }
      plan();
    };
    const plan = () => {
      const pause = Number(region.querySelector("[data-pause]")?.getAttribute("data-pause") ?? 0) + Math.min(failures, 10) * 500;
      if (pause > 0) timer = setTimeout(() => (document.hidden ? plan() : ask()), pause);
    };
    region.addEventListener("halt", () => (++turn, clearTimeout(timer)));
    region.addEventListener("refresh", () => ((shown = ""), ask()));
    plan();
  };

  /**
   * It goes by the seconds that the server gave, so the computer's own time of day does not matter.
   * @param {Element} clock
   */
  const countDown = (clock) => {
    const end = Date.now() + 1000 * Number(clock.getAttribute("data-seconds"));
    const show = () => {
      const left = Math.max(0, Math.floor((end - Date.now()) / 1000));
      const parts = [Math.floor(left / 60) % 60, left % 60].map((part) => String(part).padStart(2, "0"));
      clock.textContent = left > 0 ? `${Math.floor(left / 3600)}:${parts.join(":")} left` : "Your time is up.";
    };
    show();
    setInterval(show, 500);
  };

  const signIn = document.forms.namedItem("signin");
  if (signIn) {
    signInByLink(signIn);
    addEventListener("hashchange", () => signInByLink(signIn));
  }
  // The next user of a shared computer is to find nothing: in the drafts, in another tab, or by going back.
  document.forms.namedItem("signout")?.addEventListener("submit", () => {
    forgetDrafts();
    otherTabs.postMessage("signed out");
  });
  otherTabs.addEventListener("message", () => {
    forgetDrafts();
    if (document.body.hasAttribute("data-signed-in")) location.replace(`${document.body.dataset.base}/signin?out=tab`);
  });
  addEventListener("pagehide", (event) => event.persisted && document.body.replaceChildren());
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  // What scrolls must be within the keyboard's reach.
  new ResizeObserver(() => {
    for (const part of document.querySelectorAll("pre:not(.CodeMirror *), .scroll"))
      if (part.scrollWidth > part.clientWidth || part.scrollHeight > part.clientHeight) part.setAttribute("tabindex", "0");
  }).observe(document.body);
  document.getElementById("leave")?.click();
  document.querySelectorAll("[data-live]").forEach(keepLive);
  document.querySelectorAll(".countdown").forEach(countDown);
}
