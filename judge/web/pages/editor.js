// @ts-check
// A problem's page: the editor over the form's text boxes, and results with no change of page. It follows highlight.js.
{
  /** @typedef {{getValue(): string, setValue(text: string): void, setOption(name: string, value: unknown): void, refresh(): void, save(): void,
   *             on(event: string, then: () => void): void, lineCount(): number, somethingSelected(): boolean, execCommand(name: string): void,
   *             addLineClass(line: number, where: string, name: string): void, removeLineClass(line: number, where: string, name: string): void}} Editor */
  /** @typedef {{basis: number, again: number | string, again_names: string, name: string, boxes: {field: string, text: string}[]}} Sent */

  const form = /** @type {HTMLFormElement} */ (document.forms.namedItem("hand-in"));
  /** @type {(selector: string) => HTMLElement | null} */
  const find = (selector) => document.querySelector(selector);
  /** @type {(name: string) => HTMLInputElement} */
  const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  const language = form.querySelector("select");
  const result = /** @type {HTMLElement} */ (find("#result"));
  const draftPrefix = `judge draft ${form.dataset.draft}`;
  const newDraftName = () => `${draftPrefix} ${Math.random()}`;
  /** Each tab has a draft of its own, and keeps it through a reload. */
  let draftName = history.state?.draftName ?? newDraftName();
  const storage = (() => {
    try {
      return document.body.hasAttribute("data-shared") ? sessionStorage : localStorage;
    } catch {
      return null; // A frame may have none.
    }
  })();

  const boxes = Array.from(form.querySelectorAll(".box"), (holder) => {
    const area = /** @type {HTMLTextAreaElement} */ (holder.querySelector("textarea"));
    const label = /** @type {HTMLElement} */ (area.parentElement);
    const file = label.firstChild?.textContent?.trim() ?? "";
    label.replaceWith(area);
    /** @type {Editor} */
    const editor = Reflect.get(window, "CodeMirror").fromTextArea(area, {
      theme: "judge", lineNumbers: true, indentUnit: 4, screenReaderLabel: file,
      extraKeys: {
        "Tab": () => editor.execCommand(editor.somethingSelected() ? "indentMore" : "insertSoftTab"),
        "Shift-Tab": false,
        "Esc": () => field("file").focus(),
      },
    });
    const tab = Object.assign(document.createElement("button"), {type: "button"});
    find("#tabs")?.append(tab);
    const owner = holder.getAttribute("data-language");
    return {holder, area, editor, tab, file: () => (owner ? file : language?.value ?? ""), isUsed: () => !owner || owner === language?.value};
  });

  /** @param {typeof boxes[number]} [wanted] */
  const showBox = (wanted = boxes[0]) => {
    for (const box of boxes) {
      Object.assign(box.tab, {textContent: box.file() || "Your code", hidden: !box.isUsed(), ariaPressed: String(box === wanted)});
      box.holder.toggleAttribute("hidden", box !== wanted);
      box.editor.setOption("mode", modeOfFile(box.file()));
      box.editor.refresh();
    }
  };

  const showWhatIsSent = () => {
    const hasFiles = Boolean(field("file").files?.length);
    find("#typing")?.classList.toggle("outranked", hasFiles);
    find("#outranked")?.toggleAttribute("hidden", !hasFiles);
    find("#again")?.toggleAttribute("hidden", hasFiles || !field("again").value || boxes.some((box) => box.isUsed() && box.editor.getValue().trim()));
  };

  let isFilling = false;
  /** @param {Pick<Sent, "name" | "boxes">} state */
  const fill = ({name, boxes: texts}) => {
    isFilling = true;
    if (language && name) {
      const options = Array.from(language.options);
      const sameKind = options.find(({value}) => value.split(".").pop() === name.split(".").pop());
      if (sameKind && !options.some(({value}) => value === name)) sameKind.value = name;
      language.value = name;
    }
    for (const {field: own, text} of texts) boxes.find((box) => box.area.name === own)?.editor.setValue(text);
    isFilling = false;
    showBox();
    showWhatIsSent();
  };

  /** @type {() => Pick<Sent, "name" | "boxes">} */
  const typed = () => ({name: language?.value ?? "", boxes: boxes.map((box) => ({field: box.area.name, text: box.editor.getValue()}))});

  /** @typedef {Pick<Sent, "name" | "boxes"> & {basis: string, time: number, key: string}} Draft */
  // The latest first.
  /** @type {() => Draft[]} */
  const drafts = () => Object.entries(storage ?? {}).filter(([key]) => key.startsWith(draftPrefix))
    .map(([key, text]) => ({time: 0, ...JSON.parse(text), key})).sort((one, other) => other.time - one.time);
  /** @type {(one: Pick<Sent, "boxes">, other: Pick<Sent, "boxes">) => boolean} */
  const isSame = (one, other) => JSON.stringify(one.boxes) === JSON.stringify(other.boxes);
  /**
   * The draft that the editor was filled from. Another tab may still be writing it.
   * @type {Draft | undefined}
   */
  let taken;

  const keepDraft = () => {
    if (isFilling) return;
    if (history.state?.draftName !== draftName) history.replaceState({draftName}, "");
    storage?.setItem(draftName, JSON.stringify({basis: form.dataset.basis, time: Date.now(), ...typed()}));
    showWhatIsSent();
  };

  /** Any other draft is offered. What the editor holds stays as a draft too, so that the button goes round them all. */
  const offerDraft = () => {
    const others = drafts().filter((draft) => draft.key !== draftName && draft.time !== taken?.time && !isSame(draft, typed()));
    const offer = /** @type {HTMLElement} */ (find("#unsent"));
    offer.hidden = others.length === 0;
    const [bring, forget] = offer.querySelectorAll("button");
    bring.onclick = () => {
      const older = others.find(({time}) => time < (taken?.time ?? Infinity));
      draftName = newDraftName();
      fill((taken = older ?? others[0]));
      offerDraft();
    };
    forget.onclick = () => {
      for (const {key} of others) storage?.removeItem(key);
      offerDraft();
    };
  };

  /** A draft is what was typed since the last sending. If something else has been sent since, it is only offered. */
  const openDraft = () => {
    const draft = drafts().find(({key}) => key === draftName) ?? drafts()[0];
    const goesOn = draft?.basis === form.dataset.basis && !form.hasAttribute("data-refused");
    if (goesOn) fill((taken = draft));
    else draftName = newDraftName();
    offerDraft();
  };

  /** @param {Pick<Sent, "boxes">} sent */
  const forgetSent = (sent) => {
    for (const draft of drafts())
      if (draft.key === draftName || draft.time === taken?.time || isSame(draft, sent)) storage?.removeItem(draft.key);
  };

  const markLines = () => {
    const said = Array.from(result.querySelectorAll(":scope > div > pre, .hint, figure pre"), (part) => part.textContent).join("\n");
    const lines = said.split("\n").filter((line) => !/: (warning|note):/.test(line));
    const marked = boxes.filter((box) => {
      for (let line = 0; line < box.editor.lineCount(); ++line) box.editor.removeLineClass(line, "background", "wrong");
      // As compilers, Python and stack traces write a place.
      const numbers = lines.flatMap((line) => line.split(box.file()).slice(1).flatMap((rest) => rest.match(/^(?::|", line |\()(\d+)/)?.[1] ?? []));
      for (const number of box.isUsed() && box.file() ? numbers : []) box.editor.addLineClass(Number(number) - 1, "background", "wrong");
      return box.isUsed() && box.file() && numbers.length > 0;
    });
    if (marked.length > 0) showBox(marked[0]);
  };

  /** @param {string} text */
  const say = (text, className = "state") => {
    result.dispatchEvent(new Event("halt"));
    result.replaceChildren(Object.assign(document.createElement("p"), {className, textContent: text}));
    result.hidden = false;
    result.scrollIntoView({block: "nearest"});
  };

  let isSending = false;
  /** @param {string | null | undefined} trial */
  const send = async (trial) => {
    if (isSending) return;
    isSending = true;
    for (const box of boxes) box.editor.save();
    const body = new FormData(form);
    if (trial) body.set("try", trial);
    const [hasFiles, before] = [Boolean(field("file").files?.length), typed()];
    say("Sending…");
    const response = await fetch(form.action, {method: "POST", headers: {Accept: "application/json"}, body}).catch(() => null);
    /** @type {{error?: string, page: string, editor: Sent} | null} */
    const answer = await response?.json().catch(() => null);
    isSending = false;
    if (!answer) return say(`The server did not answer${hasFiles ? ", or a chosen file has changed" : ""}. Look at your attempts before you send it again.`, "hint");
    if (answer.error) return say(`Nothing was handed in: ${answer.error}.`, "hint");
    form.dataset.basis = String(answer.editor.basis);
    field("again").value = String(answer.editor.again);
    find("#again b")?.replaceChildren(answer.editor.again_names);
    field("file").value = "";
    if (hasFiles) {
      [draftName, taken] = [newDraftName(), undefined];
      fill(answer.editor);
    } else if (isSame(typed(), before)) forgetSent(before);
    else keepDraft();
    offerDraft();
    result.dataset.address = answer.page;
    result.dispatchEvent(new Event("refresh"));
  };

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(/** @type {SubmitEvent} */ (event).submitter?.getAttribute("value"));
  });
  result.addEventListener("submit", (event) => {
    event.preventDefault();
    field("input").value = String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("input"));
    field("input").closest("details")?.setAttribute("open", "");
    send("input");
  });
  result.addEventListener("shown", () => {
    markLines();
    for (const region of [find("#attempts"), find("#hand-in [data-live]")]) region?.dispatchEvent(new Event("refresh"));
  });

  let starter = language?.selectedOptions[0].dataset.starter ?? "";
  language?.addEventListener("input", () => {
    const isUntouched = ["", starter.trim()].includes(boxes[0].editor.getValue().trim());
    starter = language.selectedOptions[0].dataset.starter ?? "";
    if (isUntouched && !field("again").value) boxes[0].editor.setValue(starter);
    keepDraft();
    showBox();
  });
  for (const box of boxes) {
    box.tab.addEventListener("click", () => showBox(box));
    box.editor.on("change", () => {
      if (!isFilling) field("file").value = ""; // Whichever came last is what they mean to send.
      keepDraft();
    });
  }
  find("#tabs")?.append(Object.assign(document.createElement("span"), {className: "soft", textContent: "Esc leaves the editor"}));
  field("file").addEventListener("change", showWhatIsSent);
  find("#outranked button")?.addEventListener("click", () => {
    field("file").value = "";
    field("file").focus();
    showWhatIsSent();
  });
  showBox();
  showWhatIsSent();
  openDraft();
}
