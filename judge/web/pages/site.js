// @ts-check
// Signing in by a link, keeping pasted code, and keeping a page up to date. Every page also works without it.
"use strict";
{
  const draftPrefix = "judge draft ";
  const drafts = document.body.hasAttribute("data-shared") ? sessionStorage : localStorage;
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
   * A field that the server has filled, after a refusal, is newer than the draft.
   * @param {HTMLFormElement} form
   */
  const keepDraft = (form) => {
    for (const field of form.querySelectorAll("textarea, select")) {
      if (!(field instanceof HTMLTextAreaElement || field instanceof HTMLSelectElement)) continue;
      const key = `${draftPrefix}${form.dataset.draft} ${field.name}`;
      field.value ||= drafts.getItem(key) ?? "";
      field.addEventListener("input", () => drafts.setItem(key, field.value));
      if (field.value) field.closest("details")?.setAttribute("open", "");
    }
  };

  /** @param {HTMLFormElement} form */
  const watchFiles = (form) => {
    const chooser = form.elements.namedItem("file");
    const note = document.getElementById("outranked");
    if (!(chooser instanceof HTMLInputElement)) return;
    const show = () => {
      const files = Array.from(chooser.files ?? []);
      const size = files.reduce((sum, file) => sum + file.size, 0);
      chooser.setCustomValidity(size > Number(form.dataset.most) ? "These files are too large. Send only the source files." : "");
      document.getElementById("pasted")?.classList.toggle("outranked", files.length > 0);
      note?.toggleAttribute("hidden", files.length === 0);
    };
    chooser.addEventListener("change", show);
    addEventListener("pageshow", show);
    note?.querySelector("button")?.addEventListener("click", () => {
      chooser.value = "";
      chooser.focus();
      show();
    });
  };

  /**
   * @param {Element} region
   * @param {string} html
   */
  const replaceKeepingFocus = (region, html) => {
    const stops = () => Array.from(region.querySelectorAll("a, [tabindex]"));
    const place = stops().findIndex((stop) => stop === document.activeElement);
    region.innerHTML = html;
    const stop = stops()[place];
    if (stop instanceof HTMLElement) stop.focus({preventScroll: true});
  };

  /**
   * Asks for the region again for as long as it names a pause. A server that does not answer may be restarting.
   * @param {Element} region
   */
  const keepLive = async (region) => {
    const address = new URL(location.href);
    address.searchParams.set("part", "live");
    /** @type {() => number} */
    const pause = () => Number(region.querySelector("[data-pause]")?.getAttribute("data-pause") ?? 0);
    for (let shown = "", failures = 0; pause() > 0; ) {
      await new Promise((resume) => setTimeout(resume, pause() + Math.min(failures, 10) * 500));
      if (document.hidden) continue;
      const response = await fetch(address.href).catch(() => null);
      if (response && [401, 403, 404].includes(response.status)) return location.reload();
      const html = response?.ok ? await response.text().catch(() => "") : "";
      failures = html ? 0 : failures + 1;
      if (html && html !== shown) replaceKeepingFocus(region, (shown = html));
    }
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
  const handIn = document.forms.namedItem("hand-in");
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
  document.getElementById("leave")?.click();
  document.querySelectorAll("[data-live]").forEach(keepLive);
  document.querySelectorAll(".countdown").forEach(countDown);
  if (handIn) {
    watchFiles(handIn);
    keepDraft(handIn);
  }
}
