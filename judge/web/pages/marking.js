// @ts-check
// The marking screen. It follows outbox.js.
{
  /** @typedef {{person: number, label: string, seen: number}} Member */
  /** @typedef {{html: string, left: string, person?: number, seen?: number, also_open?: string, group?: string, problem?: string, members?: Member[]}} Shown */

  /** @type {(selector: string, within?: ParentNode) => HTMLElement} */
  const one = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));
  /** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
  const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));
  /** @type {(selector: string, within?: ParentNode) => HTMLInputElement} */
  const input = (selector, within = document) => /** @type {HTMLInputElement} */ (one(selector, within));
  /** @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, properties: Partial<HTMLElementTagNameMap[Tag]>) => HTMLElementTagNameMap[Tag]} */
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  const screen = one("#marking");
  const work = one("#work");
  const anonymous = input("#anonymous");
  const group = new URLSearchParams(location.search).get("group") ?? "";
  /** @type {Shown} */
  let shown = {html: "", left: ""};
  let isMoving = false;
  const [ofTab, ofBrowser] = [() => sessionStorage, () => localStorage].map(storageOrStandIn);

  /** @type {(route: string, fields: Step) => Promise<Response>} */
  const post = (route, fields) => {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), 15000);
    const body = new URLSearchParams({...fields, form_token: screen.dataset.token ?? ""});
    return fetch(`${screen.dataset.path}/${route}`, {method: "POST", headers: {Accept: "application/json"}, body, signal: patience.signal});
  };

  const showSaving = () => {
    const entries = outbox.entries();
    const refused = entries.filter(([, step]) => step.error);
    const waiting = entries.length - refused.length;
    const state = waiting === 0 ? "All saved" : outbox.isOffline ? `${waiting} not saved yet; trying again…` : "Saving…";
    one("#saving").textContent = refused.length > 0 ? `${entries.length} not saved` : state;
    one("#saving").className = refused.length > 0 || (waiting > 0 && outbox.isOffline) ? "behind" : "";
    one("#unsaved").replaceChildren(...refused.map(([name, {error, status, ...step}]) => {
      const line = make("p", {textContent: `Not saved for ${step.label}: ${step.what}, as ${error}.`});
      /** @type {(label: string, again: Step | null) => HTMLElement} */
      const choice = (label, again) => make("button", {textContent: label, onclick: () => {
        outbox.remove(name);
        if (again) outbox.add(again);
        if (step.person === String(shown.person)) show({person: step.person});
      }});
      line.append(status === "409" ? choice("Keep mine", {...step, force: "1"}) : choice("Try again", step), choice("Drop it", null));
      return line;
    }));
  };

  const outbox = new Outbox(`judge draft ${screen.dataset.outbox}`, (step) => post("save", step), (step, {scores}) => {
    if (step.person !== String(shown.person)) return;
    for (const score of all("[data-score]")) score.textContent = scores[score.dataset.score ?? ""];
  }, showSaving);

  /** @param {Step} step */
  const save = (step) => outbox.add({person: String(shown.person), seen: String(shown.seen), label: one("#who").textContent ?? "", ...step});

  /** @param {string | undefined} marker */
  const showOtherMarker = (marker) => {
    for (const note of all("#also")) Object.assign(note, {hidden: !marker, textContent: `${marker} has this student open too.`});
  };

  const showGroup = () => {
    const form = one("#group");
    form.hidden = !shown.members;
    one("h2", form).textContent = shown.group ?? "";
    const memory = `judge draft unticked ${screen.dataset.outbox} ${group}`;
    const unticked = (ofTab.getItem(memory) ?? "").split(" ");
    one("#members").onchange = () => ofTab.setItem(memory, all("#members input:not(:checked)").map((box) => box.dataset.person).join(" "));
    one("#members").replaceChildren(...(shown.members ?? []).map(({person, label}) => {
      const box = make("input", {type: "checkbox", checked: !unticked.includes(String(person)), ariaLabel: label});
      box.dataset.person = String(person);
      const row = make("span", {className: "tick"});
      row.append(box, " ", make("button", {type: "button", textContent: label, className: person === shown.person ? "current" : "",
                                           onclick: () => show({person: String(person)})}));
      return row;
    }));
    const list = input("[name=entry]", form);
    const chosen = list.value;
    list.replaceChildren(new Option("", ""), ...all(".entry").map((entry) =>
      new Option(`${itemOf(entry)}: ${one("span", entry).textContent}`, JSON.stringify([itemOf(entry), entry.dataset.key]))));
    list.value = chosen;
  };

  /**
   * Whatever is unsaved goes first, as it decides who is next.
   * @param {Step} which
   */
  const show = async (which, isNewPlace = true) => {
    if (isMoving) return;
    if (document.activeElement instanceof HTMLElement && work.contains(document.activeElement)) document.activeElement.blur();
    isMoving = work.inert = true;
    for (;;) {
      await outbox.flush();
      const response = await post("show", {...which, group, anonymous: anonymous.checked ? "1" : ""}).catch(() => null);
      const answer = await response?.json().catch(() => null);
      if (response && answer && response.status < 500 && response.status !== 429) {
        shown = response.ok ? answer : {html: "", left: answer.error};
        break;
      }
      one("#left").textContent = "The server does not answer; trying again…";
      await new Promise((resume) => setTimeout(resume, 1000));
    }
    work.innerHTML = shown.html;
    work.dataset.person = String(shown.person ?? "");
    one("#left").textContent = shown.left;
    showOtherMarker(shown.also_open);
    showGroup();
    const address = `?${new URLSearchParams({...(group ? {group} : {}), ...(shown.person ? {person: String(shown.person)} : {})})}`;
    if (address !== location.search) history[isNewPlace ? "pushState" : "replaceState"](null, "", address);
    if (!which.person) scrollTo(0, 0);
    isMoving = work.inert = false;
  };
  const showAddressed = () => show({person: new URLSearchParams(location.search).get("person") ?? ""}, false);
  const next = () => show({after: String(shown.person ?? "")});

  const finish = async () => {
    if (isMoving) return;
    const needed = all("[data-needed]").find((box) => box instanceof HTMLInputElement && !box.value.trim());
    if (needed) return needed.focus();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    isMoving = true;
    await outbox.flush();
    isMoving = false;
    if (outbox.entries().some(([, step]) => step.person === String(shown.person))) return; // It was refused, and is shown.
    if (shown.person) save({step: "finish", what: "finishing"});
    next();
  };

  /** @type {(part: HTMLElement) => string} */
  const itemOf = (part) => part.closest("[data-item]")?.getAttribute("data-item") ?? "";

  /** @param {HTMLElement} entry */
  const toggle = (entry) => {
    const isTicked = entry.ariaPressed !== "true";
    entry.ariaPressed = String(isTicked);
    save({step: "tick", target: itemOf(entry), key: entry.dataset.key ?? "", text: isTicked ? "1" : "", what: `“${one("span", entry).textContent}”`});
  };

  /** @param {string} text */
  const remember = (text) => {
    if (text && !all("#earlier option").some((option) => option.getAttribute("value") === text)) one("#earlier").prepend(new Option("", text));
  };

  /**
   * Opens a box for a new comment under a line, or in place of a comment that is there.
   * @param {HTMLElement} place
   */
  const write = (place) => {
    const card = /** @type {HTMLElement} */ (place.closest("[data-problem]"));
    const below = place.nextElementSibling;
    const isOwn = (/** @type {Element | null} */ note) => note?.matches(".note:not(.judges)");
    const note = isOwn(place) ? place : isOwn(below) ? /** @type {HTMLElement} */ (below) : make("p", {className: "note"});
    if (!note.isConnected) place.after(note);
    const was = note.textContent ?? "";
    const line = card.dataset.file ? note.previousElementSibling?.getAttribute("data-line") ?? "" : "";
    const box = make("input", {className: "writing", value: was, placeholder: "A comment for the student", ariaLabel: "Comment"});
    box.setAttribute("list", "earlier");
    note.after(box);
    note.hidden = true;
    box.focus();
    box.onkeydown = (event) => {
      if (event.key === "Escape") box.value = was;
      if (event.key === "Escape" || event.key === "Enter") box.blur();
      event.stopPropagation();
    };
    box.onblur = () => {
      box.onblur = null;
      const text = box.value.trim();
      const step = {step: "comment", target: card.dataset.problem ?? "", on: note.dataset.on ?? card.dataset.on ?? "", source: card.dataset.file ?? "", line, what: `“${text}”`};
      if (text !== was && was && !line) save({...step, was, text: ""}); // A comment on no line is known by its text.
      if (text !== was && (text || line)) save({...step, was: line ? was : "", text});
      remember(text);
      box.remove();
      Object.assign(note, {textContent: text, hidden: false});
      if (!text) note.remove();
    };
  };

  const writeOnAskedLine = () => {
    const asked = prompt("Comment on which line?")?.trim();
    const line = all(".code .line").find((shownLine) => shownLine.dataset.line === asked);
    if (line) write(line);
  };

  /** @param {HTMLInputElement | HTMLTextAreaElement} field */
  const saveField = (field) => {
    if (field.value === field.defaultValue) return;
    save({step: "field", target: field.dataset.field ?? "", was: field.defaultValue, text: field.value, what: `“${field.value}”`});
    field.defaultValue = field.value;
  };

  work.addEventListener("click", ({target}) => {
    const place = target instanceof Element ? target.closest(".entry, .line, .note:not(.judges)") : null;
    if (!(place instanceof HTMLElement)) return;
    if (place.matches(".entry")) toggle(place);
    else if (getSelection()?.isCollapsed) write(place);
  });
  work.addEventListener("focusout", ({target}) => {
    if ((target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) && target.dataset.field) saveField(target);
  });
  work.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = /** @type {HTMLElement} */ (event.target);
    const text = input("[name=text]", form).value;
    save({step: "entry", target: itemOf(form), key: form.dataset.key ?? String(Math.random()), text, points: input("[name=points]", form).value, what: `the entry “${text}”`});
    showAddressed();
  });
  one("#group").addEventListener("submit", (event) => {
    event.preventDefault();
    const [comment, entry] = [input("#group [name=text]"), input("#group [name=entry]")];
    for (const {person, label, seen} of shown.members ?? []) {
      if (!input(`#members [data-person="${person}"]`).checked) continue;
      const member = {person: String(person), seen: String(seen), label};
      if (comment.value.trim()) save({...member, step: "comment", target: shown.problem ?? "", text: comment.value, what: `“${comment.value}”`});
      const [target, key] = JSON.parse(entry.value || "[]");
      if (key) save({...member, step: "tick", target, key, text: "1", what: "a rubric entry"});
    }
    remember(comment.value.trim());
    comment.value = entry.value = "";
    showAddressed();
  });

  addEventListener("keydown", (event) => {
    const {key, target} = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || !(target instanceof HTMLElement)) return;
    const isTyping = target.matches("input:not([type=checkbox]), textarea, select");
    if (key === "Escape") return target.blur();
    if (key === "Enter" && target.matches("a, summary, button:not(.entry), textarea, form *")) return;
    if (isMoving || (isTyping && key !== "Enter")) return;
    const entry = all(".entry").find((button) => button.dataset.number === key);
    if (entry) toggle(entry);
    else if (key === "Enter") finish();
    else if (key === "n") next();
    else if (key === "c") writeOnAskedLine();
    else return;
    event.preventDefault();
  });
  // What is being typed when the page goes is saved with the rest, the next time that the page opens.
  addEventListener("beforeunload", (event) => {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (outbox.entries().length > 0) event.preventDefault();
  });
  addEventListener("popstate", showAddressed);
  for (const [button, act] of /** @type {const} */ ([["#finish", finish], ["#skip", next]]))
    one(button).addEventListener("click", () => (one(button).blur(), act()));
  anonymous.checked = ofBrowser.getItem("judge hides names") === "1";
  anonymous.addEventListener("change", () => {
    ofBrowser.setItem("judge hides names", anonymous.checked ? "1" : "");
    anonymous.blur();
    showAddressed();
  });
  setInterval(async () => {
    if (!shown.person) return;
    const response = await post("show", {person: String(shown.person), renew: "1"}).catch(() => null);
    if (response?.ok) showOtherMarker((await response.json()).also_open);
  }, 30000);
  showAddressed();
}
