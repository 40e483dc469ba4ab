// @ts-check
// Small helps on the pages that set a course up. It follows site.js.
{
  /** @param {HTMLElement} preview */
  const followStatement = (preview) => {
    const form = /** @type {HTMLFormElement} */ (preview.closest("form"));
    let latest = 0;
    const show = async () => {
      const own = latest;
      const sent = new FormData(form);
      const body = new URLSearchParams(["form_token", "statement"].map((name) => [name, String(sent.get(name))]));
      const response = await fetch(preview.dataset.from ?? "", {method: "POST", body}).catch(() => null);
      const html = response?.ok ? await response.text() : "The preview is not available.";
      if (own !== latest) return;
      preview.innerHTML = html;
      dispatchEvent(new Event("statementchange"));
    };
    form.querySelector("[name=statement]")?.addEventListener("input", () => {
      clearTimeout(latest);
      latest = setTimeout(show, 250);
    });
    show();
  };

  const preview = document.getElementById("preview");
  if (preview) followStatement(preview);
  for (const field of document.querySelectorAll("input[data-own-zone]"))
    field.setAttribute("value", Intl.DateTimeFormat().resolvedOptions().timeZone);

  // Another button of the page would drop what has been typed into the settings.
  const settings = document.querySelector("[data-guards]");
  let hasUnsavedSettings = false;
  settings?.addEventListener("input", () => (hasUnsavedSettings = true));
  document.addEventListener("submit", (event) => {
    const question = /** @type {SubmitEvent} */ (event).submitter?.dataset.confirm;
    if (event.target === settings) hasUnsavedSettings = false;
    if (hasUnsavedSettings) alert("Save the settings first.");
    if (hasUnsavedSettings || (question && !confirm(question))) event.preventDefault();
  });
  addEventListener("beforeunload", (event) => hasUnsavedSettings && event.preventDefault());

  for (const chooser of document.querySelectorAll("[data-most] input[type=file]")) {
    if (!(chooser instanceof HTMLInputElement)) continue;
    chooser.addEventListener("change", () => {
      const size = Array.from(chooser.files ?? []).reduce((sum, file) => sum + file.size, 0);
      const most = Number(chooser.form?.dataset.most);
      chooser.setCustomValidity(size > most ? `This is larger than ${most / 2 ** 20} MiB, which is the limit.` : "");
    });
  }
}
